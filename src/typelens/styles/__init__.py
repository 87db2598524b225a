"""Word motion, font and music style vectors (thesis, section 4.4)."""
