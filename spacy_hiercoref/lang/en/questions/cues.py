"""Classes of words, as evidence. What each class is worth is learned."""

_CLASSES = {
    "advice": """recommend suggest try consider choose pick opt prefer advise prescribe switch stick buy use go want
        need look install get recommendation suggestion choice bet""",
    "praise": """good well better best safe safer ideal great excellent solid suitable easy simple popular usual
        favourite favorite perfect reliable preferred winner worth""",
    "warning": """avoid skip beware steer careful caution against unfortunately risk risky dangerous unsafe harmful
        toxic bad poor worse worst wrong deprecated outdated obsolete weak insecure discontinue discourage damage
        overkill""",
    "negation": "not n't no never neither nor without hardly rarely",
    "instead": "instead alternative alternatively rather replacement otherwise",
    "contrast": "but however although though whereas while",
    "rival": "unlike than versus vs over compare",
    "naming": "call name know title term",
    "example": "include example such like e.g.",
    "addition": "also another too additionally",
    "summary": "overall finally ultimately conclusion",
    "condition": "if unless when",
    "likeness": "difference differ different similar same relate between together both",
    "more": "other else more further",
    "recall": "mention say mean earlier above aforementioned previous",
    "thanks": "thank thanks ok okay cool interesting wow nice yes yeah hmm oh",
    "aspect": """advantage disadvantage benefit drawback pro con cause effect symptom sign treatment type kind history
        origin price cost fee size feature risk requirement rule step purpose role impact use result option problem
        reason source location address name limit downside importance characteristic component function future
        evidence""",
}
CUES = {word: name for name, words in _CLASSES.items() for word in words.split()}
MAKING = frozenset(
    """write compose found establish build design invent make manufacture own publish release develop create buy
    install paint direct produce sing""".split()
)
