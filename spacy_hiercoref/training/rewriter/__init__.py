"""Fits the rewriter of follow-up questions, from chats whose last message someone has rewritten."""
