"""Follow-up questions: the last message of a chat, completed with phrases of the earlier ones.

messages -> parsing -> phrases -> history's candidates; the question's gaps; evidence -> rewriter's ballots
-> together (with an encoder) -> terms -> judging -> placing -> editing
"""
