"""Few-shot font generation (thesis, section 3.4)."""
