"""Synthetic words, videos and music for training, the demo and tests."""
