"""Reading pictures, video and audio."""
