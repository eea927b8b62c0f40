"""Cuts a mention down to a name, or to a noun with its adjectives, by parts of speech and morphology."""

import re
from collections.abc import Sequence

from spacy.tokens import Doc, Span, Token

from ..keys import plain
from ..language import language_of
from ..wording import MAX_WORDS, Mention, Phrase, Word, entity_at, join, tokens_at
from .rules import Rules, feature, is_bare_name, lower, word_of

_NOUNS = ("NOUN", "PROPN")
_BESIDE_NOUN = ("appos", "flat", "flat:name", "nk", "pnc", "app")
_ENDS_NAME = ("", *',.;:!?()"«»„“')
_WORDS = re.compile(r"\w[\w'’.,&+/ -]*(?<!\b\w['’])")
_LONGEST_INITIALS = 3  # letters; a person's longer name in capitals is a heading or a speaker's label


def head_of(span: Span, mention: Mention | None) -> Token:
    if mention is not None and mention.head is not None:
        return tokens_at(span.doc, mention.head, mention.head + 1)[0]
    return span.root


def entities_of(span: Span, head: Token) -> list[Span]:
    name = _name_word(span, head)
    entity = None if name is None else entity_at(name)
    return [] if entity is None else [entity]


def phrase_of(rules: Rules, doc: Doc, mention: Mention, is_person: bool) -> Phrase | None:
    """None for a pronoun, a verb, a quantified phrase or one that stays too long."""
    span = tokens_at(doc, mention.start, mention.end)
    head = head_of(span, mention)
    name = _name_word(span, head)
    if name is not None and name.text.islower() and name.i > span.start:  # a noun that the tagger does not know
        phrase = _description(rules, span, name)
    elif _is_coordination(span):
        phrase = None if any(lower(token) in rules.disjunctions for token in span) else _coordination(span, head)
    elif name is not None:
        phrase = _name(rules, span, name, is_person)
    else:
        phrase = _description(rules, span, head) if head.pos_ == "NOUN" else None
    if phrase is None or len(phrase.words) >= MAX_WORDS or not _WORDS.fullmatch(join(phrase.words)):
        return None
    # An article may be spelled as a pronoun is. One that comes from nowhere is not taken for a mention.
    spelled = (word._replace(start=-1) if word.text in rules.singular | rules.plural else word for word in phrase.words)
    return phrase._replace(words=tuple(spelled))


def fitted(rules: Rules, phrases: Sequence[Phrase | None], written: set[str]) -> list[Phrase | None]:
    """The cluster's other mentions say more than the tagger about a name's ending, and may say the same better."""
    whole = {phrase.head[:4] for phrase in phrases if phrase and rules.stands_alone(phrase)}
    names = {phrase.head for phrase in phrases if phrase and phrase.is_name}
    with_article = {phrase.head for phrase in phrases if phrase and phrase.is_name and not is_bare_name(phrase)}
    is_singular = bool(written & rules.singular) and not written & rules.plural

    def fit(phrase: Phrase) -> Phrase | None:
        *front, last = phrase.words
        if phrase.is_name and last.text.endswith("s") and last.text[:-1].lower() in names:  # a genitive
            return phrase._replace(words=(*front, last._replace(text=last.text[:-1])), head=last.text[:-1].lower())
        if is_bare_name(phrase) and phrase.head in with_article:  # from a headline or from brackets
            return None
        if phrase.is_coordination and is_singular:  # "the singer and poet Ida Lund"
            return None
        return None if phrase.head[:4] in whole and not rules.stands_alone(phrase) else phrase

    return [phrase and fit(phrase) for phrase in phrases]


def _is_named(token: Token) -> bool:
    if token.pos_ == "NOUN":  # a name that the tagger does not know stands alone
        is_bare = token.ent_iob_ == "B" and not any(child.dep_ in (*_BESIDE_NOUN, "det") for child in token.children)
        return is_bare and token.ent_type_ in ("PER", "ORG") and token.text.istitle()
    is_person = token.ent_type_ in ("PER", "PERSON") and token.text[0].isupper()
    is_person = is_person and (token.pos_ not in ("PRON", "DET") or token.dep_ == "flat")
    return token.pos_ == "PROPN" or (is_person and token.pos_ not in ("VERB", "AUX", "INTJ", "ADP"))


def _name_word(span: Span, head: Token) -> Token | None:
    """The head if it is a name, or the name beside it, as in "the mayor, Ida Lund"."""
    if _is_named(head):
        return head
    beside_head = (child for child in head.rights if child.i < span.end and _is_beside(child))
    return next(filter(_is_named, beside_head), None) if head.pos_ == "NOUN" else None


def _is_beside(word: Token) -> bool:
    return word.dep_ in _BESIDE_NOUN or (word.dep_ == "nmod" and word.head.i == word.i - 1)


def _is_coordination(span: Span) -> bool:
    root = span.root
    joined = (child for child in root.rights if child.i < span.end and child.dep_ in ("conj", "cd", "cj"))
    if any(word.pos_ == "CCONJ" and not span.start <= word.head.i < span.end for word in span[1:-1]):
        return True  # the parser hung both parts on the verb
    is_one_name = (entity := entity_at(root)) is not None and entity.end >= span.end and entity.label_ != "PER"
    return not is_one_name and any(child.pos_ in (*_NOUNS, "CCONJ", "PRON") for child in joined)


def _coordination(span: Span, head: Token) -> Phrase | None:
    tokens = [token for token in span if not token.text.isspace() and (token.i > span.start or token.pos_ != "PUNCT")]
    if any(token.pos_ in ("PRON", "VERB", "AUX") or feature(token, "Poss") for token in tokens):
        return None
    is_name = all(_is_named(token) or token.pos_ == "CCONJ" or token.text == "," for token in tokens)
    spelled = _uncapitalised(list(map(word_of, tokens)), tokens[0])
    return _phrase(spelled, span, head, is_name=is_name, is_plural=True)._replace(is_coordination=True)


def _name(rules: Rules, span: Span, word: Token, is_person: bool) -> Phrase:
    doc, entity = span.doc, entity_at(word)
    is_person = word.ent_type_ in ("PER", "PERSON") or (is_person and word.ent_type_ not in ("ORG", "LOC"))
    start, end = (word.i, word.i + 1) if entity is None else (max(entity.start, span.start), min(entity.end, span.end))
    while start > span.start and _is_named(doc[start - 1]) and not (is_person and end - start > 1 and entity):
        start -= 1
    while end < span.end and _is_named(doc[end]):
        end += 1
    while start < word.i and (doc[start].pos_ in ("DET", "ADP", "PUNCT", "SPACE") or doc[start].text.islower()):
        start += 1
    end = next((token.i for token in doc[word.i + 1 : end] if token.text.strip() in _ENDS_NAME), end)
    tokens = [token for token in doc[start:end] if not token.text.isspace()]
    spelled = [*map(word_of, tokens[:-1]), word_of(tokens[-1], rules.without_genitive(tokens[-1]))]
    is_plural = not is_person and feature(word, "Number") == "Plur"
    has_title = start > 0 and lower(doc[start - 1]).rstrip(".") in rules.titles
    if is_person := is_person or has_title:
        spelled = [one._replace(text=_quiet(one.text)) for one in spelled]
        if len(spelled) == 1 and has_title:
            spelled.insert(0, word_of(doc[start - 1]))
        elif len(spelled) == 1 and start == span.start + 1 and lower(span[0]) in rules.articles:  # "el Papa"
            spelled = [one._replace(text=_quiet(one.text)) for one in rules.definite(span[0], [], word)]
        spelled[0] = spelled[0]._replace(text=rules.plain_titles.get(spelled[0].text, spelled[0].text))
    elif start and lower(doc[start - 1]) in rules.articles | rules.contractions:
        determiner = doc[start - 1]
        noun = next((token for token in tokens if token.pos_ in _NOUNS), word)
        place = tokens.index(noun)
        spelled = [*rules.definite(determiner, spelled[:place], noun), *spelled[place + 1 :]]
        is_plural = feature(doc[start - 1], "Number") == "Plur"
    phrase = _phrase(spelled, span, tokens[-1], is_name=True, is_plural=is_plural)
    is_shouted = word.text.isupper() and len(word) > _LONGEST_INITIALS
    return phrase._replace(is_person=is_person, head=spelled[-1].text.lower(), is_shouted=is_shouted)


def _description(rules: Rules, span: Span, noun: Token) -> Phrase | None:
    doc, start = span.doc, noun.i
    is_pronoun = plain(noun.text) in language_of(doc).words.pronouns and start == span.start and not noun.n_lefts
    if lower(noun) in rules.articles or (is_pronoun and len(span) == 1):  # which the tagger took for a noun
        return None
    while start > span.start and (doc[start - 1].pos_ in ("ADJ", "NUM") or _is_joined(doc[start - 1])):
        start -= 1
    if span.start < start and all(map(_is_named, doc[span.start : start])):  # "Ida's brother" is definite as it is
        owned = _phrase(
            [*map(word_of, doc[span.start : noun.i + 1])], span, noun, is_name=False, is_plural=_is_plural(noun)
        )
        return owned._replace(is_definite=True)
    before = [token for token in doc[span.start : start] if token.pos_ == "DET" or feature(token, "Poss")]
    determiner = next((token for token in reversed(before) if token.head == noun or token.i == start - 1), None)
    if determiner is not None and not feature(determiner, "Poss") and rules.is_quantifier(determiner):
        return None
    if determiner is None and start and lower(doc[start - 1]) in rules.contractions:
        determiner = doc[start - 1]
    front = [word_of(token) for token in doc[start : noun.i]]
    spelled = rules.definite(determiner, _uncapitalised(front, doc[start]), noun)
    if not front and determiner is None and not rules.capitalises_nouns:
        spelled[-1:] = _uncapitalised(spelled[-1:], noun)
    if rules.capitalises_nouns:
        spelled[-1] = spelled[-1]._replace(text=_quiet(spelled[-1].text))
    spelled += map(word_of, doc[noun.i + 1 : _description_end(rules, span, noun)])
    is_definite = determiner is not None and lower(determiner) in rules.articles
    phrase = _phrase(spelled, span, noun, is_name=False, is_plural=_is_plural(noun))
    return phrase._replace(is_definite=is_definite or feature(noun, "Definite") == "Def")


def _is_plural(noun: Token) -> bool:
    return feature(noun, "Number") == "Plur"


def _is_joined(token: Token) -> bool:
    """To the next word, as a part of a compound with a hyphen."""
    return not token.whitespace_ and (token.text == "-" or (token.text.isalpha() and token.nbor().text == "-"))


def _description_end(rules: Rules, span: Span, noun: Token) -> int:
    """After the adjectives that follow the noun, and a short complement such as "of Peru"."""
    doc, end = span.doc, noun.i + 1
    if noun.ent_type_ == "ORG" and (entity := entity_at(noun)) is not None:  # "die Südwerk AG"
        end = min(entity.end, span.end)
    while end < span.end and (_is_joined(doc[end - 1]) or _is_joined(doc[end]) or _is_plain_adjective(doc[end], noun)):
        end += 1
    if end + 1 < span.end and lower(doc[end]) in rules.genitive_adpositions:
        last = first = end + 1 + (lower(doc[end + 1]) in rules.articles)
        while last < span.end and (doc[last].pos_ == "PROPN" or (last == first and doc[last].pos_ == "NOUN")):
            last += 1
        return last if last > first and (last == span.end or doc[last].pos_ == "PUNCT") else end
    return end


def _is_plain_adjective(token: Token, noun: Token) -> bool:
    return token.pos_ == "ADJ" and token.head == noun and token.dep_ == "amod" and not token.n_rights


def _phrase(spelled: list[Word], span: Span, head: Token, *, is_name: bool, is_plural: bool) -> Phrase:
    own = [word for word in spelled if word.start >= 0]
    start, end = min(span.start_char, own[0].start), own[-1].start + len(own[-1].text)
    spelled = [spelled[0]._replace(space=True), *spelled[1:]]
    return Phrase(tuple(spelled), len(spelled), start, end, lower(head), is_name, is_plural, is_plural)


def _uncapitalised(spelled: list[Word], first: Token) -> list[Word]:
    """A capital that may be only the sentence's."""
    opens = first.is_sent_start or not first.i or not first.nbor(-1).text.isalpha()
    is_common = first.pos_ == "DET" or not (_is_named(first) or first.ent_type_)
    if spelled and opens and is_common and first.text.istitle():
        return [spelled[0]._replace(text=spelled[0].text.lower()), *spelled[1:]]
    return spelled


def _quiet(text: str) -> str:
    return text.title() if text.isupper() and len(text) > _LONGEST_INITIALS else text
