"""Reads an e-mail: its body, and who writes each stretch of it to whom."""
