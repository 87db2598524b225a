"""Font identification and local style awareness (thesis, chapter 2 and section 3.3)."""
