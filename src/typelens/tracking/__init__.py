"""Lyric word detection and tracking (thesis, appendix A)."""
