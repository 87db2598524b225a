"""From font files to glyphs, splits and pairs."""
