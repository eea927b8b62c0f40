from ..speech import Speech

SPEECH = Speech()
