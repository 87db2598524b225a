"""The shipped font encoder: letters, digits and words in any colours become vectors of style."""
