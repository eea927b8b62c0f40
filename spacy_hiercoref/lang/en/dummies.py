"""The wordings in which "it" stands for nothing."""

from ..dummies import Dummies

_BE = r"(?:is|was|'s|s|be|been|isn't|wasn't)"
_ADVERBS = r"(?: (?:not|n't|\w+ly|still|ever|even|also|always|too|so|very|more|less|most|just|going to|be|been))*"
_CLAUSE = r"(?:(?:for|of) (?:\S+ ){1,3})?(?:to|that|if|whether)\b"
_JUDGEMENTS = (
    "(?:(?:im)?possible|(?:un)?necessary|(?:un)?likely|(?:il)?legal|true|ok|okay|alright|fine|normal|common|usual|"
    "wise|advisable|recommended|required|mandatory|allowed|acceptable|appropriate|rude|polite|fair|wrong|right|better|"
    "best|good|bad|important|essential|clear|obvious|known|said|believed|time|late|early|a (?:good|bad) idea|a myth)"
)
# "Is it hard to learn?" is about something, and "Is it hard to learn Greek?" is not.
_EFFORTS = r"(?:hard(?:er)?|easy|easier|difficult|(?:un)?safer?|dangerous|cheap(?:er)?|expensive|healthy|fun|faster)"
_OBJECT = r"(?!(?:and|or|for|on|in|at|with|during|while|when|if|as|by|every|\w+ly|now|today)\b)\w"
_WEATHER = r"(?:rain(?:ing|ed|s|y)?|snow(?:ing|ed|s|y)?|sunny|cloudy|windy|foggy|humid|o'clock|noon|midnight)\b"
_WARMTH = "(?:hot|hotter|cold|colder|warm|warmer|chilly|dark)"
_SETTING = r"(?:in|out|outside|there|here|today|tomorrow|tonight)\b"
_GOING = r"(?:get|go|live|travel|walk) \w"
_SEEMING = "(?:seems?|seemed|appears?|looks?|sounds?)"
DUMMIES = Dummies(
    rf"IT(?: {_BE}| would| will)?{_ADVERBS} {_JUDGEMENTS} {_CLAUSE}",
    rf"IT(?: {_BE})?{_ADVERBS} (?:true|possible|likely|ok|okay) (?:i|you|we|he|she|they|the)\b",
    rf"IT(?: {_BE}| would| will)?{_ADVERBS} {_EFFORTS} (?:for \S+ )?to (?:\w+ {_OBJECT}|{_GOING})",
    rf"IT(?: {_BE})?{_ADVERBS} worth \w+ing (?:to )?{_OBJECT}",
    rf"how (?:{_JUDGEMENTS}|{_EFFORTS}) (?:{_BE}|would|will) IT(?: be)? {_CLAUSE}",
    rf"IT(?: {_BE}| will| might| gets?| got)?{_ADVERBS} {_WEATHER}",
    rf"IT(?: {_BE}| will| gets?)?{_ADVERBS}(?: get)? {_WARMTH} {_SETTING}",
    rf"how {_WARMTH} (?:{_BE}|will|does) IT(?: be| get)? {_SETTING}",
    rf"what (?:time|day|date|year) {_BE} IT(?: (?:in|now|there|here|today|right)\b| ?\W*$)",
    rf"how (?:far|long) (?:{_BE}|has) IT (?:from \S+ (?:\S+ )?to|to|been since|since|until)\b",
    rf"IT{_ADVERBS} (?:takes?|took|costs?|means?|feels?|makes? sense|helps?)(?: \S+){{0,3}} to \w",
    rf"IT{_ADVERBS} (?:{_SEEMING} (?:that|like|as)|turn(?:s|ed)? out (?:that|i|you|the))\b",
    rf"IT{_ADVERBS} (?:(?:does )?(?:not |n't )?matters? (?:if|whether|that|wh\w+|how)\b|depends\b)",
    rf"what {_BE} IT like (?:to|in|at|\w+ing)\b",
    r"why (?:is|was) IT that\b|(?:is|was) IT (?:just me|(?:\S+ ){1,2}who)\b|when IT comes to\b",
    rf"(?:makes?|made|finds?|found) IT{_ADVERBS} (?:{_JUDGEMENTS}|{_EFFORTS}) {_CLAUSE}",
    r"(?:^|[,.!] |ok |i )(?:got|get|love|forget|damn|appreciate) IT(?: now)?(?: [,.!]|$)",
    r"\bthat (?:'s|s|is) IT\b|worth IT\b|IT does n?o?'?t (?:really )?matter(?: [,.!]|$)",
    r"IT (?:'s|s|has) been (?:a (?:\w+ )?(?:day|week|year|while|time)|\w+ (?:days|weeks|months|years))\b",
    r"IT (?:would|'d) (?:be \w+|help) (?:if|to)\b|IT(?: is| 's)? (?:un)?safe to (?:drive|swim|fly|say|assume)\b",
    rf"IT(?: {_BE}| would| will)?{_ADVERBS} an? (?:big )?(?:problem|issue|deal|mistake|shame) (?:if|that|to \w+ \w)",
    r"how (?:'s|s|is) IT going|take IT easy|makes? IT big|made IT big|appreciate IT if",
)
