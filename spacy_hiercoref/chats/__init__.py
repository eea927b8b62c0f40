"""Follow-up questions: the last message of a chat, resolved with the earlier ones as its context."""
