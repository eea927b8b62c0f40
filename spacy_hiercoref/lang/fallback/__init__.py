"""The parts of a language that has none of its own. They know no words, and go by the host's morphology."""
