"""Text detectors and recognisers, each chosen by name, and the training of those that are ours."""
