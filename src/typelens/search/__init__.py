"""Font search with the shipped encoder: same, similar, explain, and the collection as a whole."""
