"""Why two mentions were linked, or were not."""
