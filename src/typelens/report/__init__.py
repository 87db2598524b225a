"""The HTML report, made from artifacts alone."""
