"""Resolved text: which words stand for a cluster, and how they fit where a pronoun was."""
