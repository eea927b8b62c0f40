"""Fits and measures the model that links entities across documents."""
