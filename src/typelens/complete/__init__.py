"""Completes a font from a few of its capitals, with a shipped network."""
