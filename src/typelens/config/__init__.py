"""The settings: their schema, and how a user's file and a preset become one config."""
