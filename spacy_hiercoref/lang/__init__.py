"""What a language must supply, and a folder for each language that supplies it."""
