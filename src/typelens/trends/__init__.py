"""Style types and their co-occurrence (thesis, section 4.5)."""
