"""The art of scenes/runner."""
