"""Entities across documents: the same method one level up, and the store that holds its results."""
