"""The set words of English letters, memos and e-mails."""

from ...speech.letters import LetterWords

_OPENERS = """dear dearest my hi hello hey hiya greetings good morning very most sincerely truly faithfully respectfully
cordially affectionately yours warmly fondly gratefully cheers br thx xoxo take with all best kind kindest warm
warmest much many lots regards love thanks thank talk speak see your on from to
cc bcc subject re date sent importance attachments"""
_OFTEN_SMALL = "wrote writes dear hi hello hey thanks cheers regards best xoxo"
LETTER_CUES = frozenset([*_OPENERS.title().split(), *_OPENERS.upper().split(), *_OFTEN_SMALL.split()])

LETTER_WORDS = LetterWords(
    dear="dear|dearest",
    greetings="my dear(?:est)?|hi|hello|hey|hiya|greetings|good (?:morning|afternoon|evening)|morning",
    nobody=r"all|everyone|everybody|team|folks|guys|both|there|friends|colleagues|sirs|parents|members|\w+ team"
    "|sir(?: or |/)madam",
    formal="yours|sincerely|regards|respectfully|cordially",
    thanks="thank you(?: (?:again|in advance|(?:so|very) much))?|thanks",
    closings="(?:(?:very |most )?(?:sincerely|truly|faithfully|respectfully|cordially|affectionately) )?yours"
    r"(?: (?:very |most )?(?:sincerely|truly|faithfully|respectfully|ever|affectionately|in \w+))?"
    "|sincerely|respectfully(?: submitted)?|cordially|warmly|fondly|affectionately|gratefully|cheers|take care"
    "|br|thx|rgds|xo[xo]*|(?:with )?(?:(?:all )?(?:the |my |our )?"
    "(?:very )?(?:best|kind(?:est)?|warm(?:est)?|much|many|lots of) )?"
    r"(?:regards|wishes|love|thanks|gratitude)(?: (?:again|in advance|so much|a lot|(?:and|&) (?:\w+ )?regards))?"
    r"|(?:all the |very )?best|all my love|(?:talk|speak|see you) soon|your (?:\w+ ){0,3}"
    "(?:friend|son|daughter|father|mother|brother|sister|servant|neighbou?r|wife|husband)",
    sender="from",
    recipient="to",
    other_fields="cc|bcc|subject|re|date|sent|reply-to|importance|attachments",
    on="On",
    wrote="wrote|writes",
    conjunction="and",
    titles="Mr|Mrs|Ms|Mx|Dr|Prof|Rev|MR|MRS|MS|DR|Miss|Professor|Sir|Aunt|Uncle",
    no_names="I|Yes|Yeah|Yep|No|OK|Ok|Okay|Oh|Well|So|Right|Sure|Sorry|Bye|Goodbye|Please|Again|However|Also",
    jobs="Head|Director|Manager|Chief|Senior|President|Vice|Chair(?:man|woman)?|Secretary|Assistant|Associate|Founder"
    "|Editor|Partner|Sales|Marketing|Customer|Account|Project|Product|Office|Department|CEO|CFO|CTO|VP|Tel|Phone|Sent"
    "|Email|On|From|I",
    i_or_you="I|me|my|[Yy]our?|[Pp]lease",
    whole_salutations="to whom it may concern",
    unpunctuated="ly$|wishes$",
    article="The",
)
