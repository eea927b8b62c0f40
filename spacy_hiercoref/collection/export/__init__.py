"""A collection's entities as files, written piece by piece."""
