import re

import pytest
import spacy

from spacy_hiercoref import get_edits, resolve


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ('"{He}1 cheats," Ada said. {He}1 left.', '"[Ivo Roth] cheats," Ada said. Ivo Roth left.'),
        ("Ada said: “I took {his}1 coat.”", "Ada said: “I took [Ivo Roth’s] coat.”"),
        ("Ada said, 'I don't trust {him}1.' {He}1 left.", "Ada said, 'I don't trust [Ivo Roth].' Ivo Roth left."),
        ("‘The coat is {his}1,’ Ada said.", "‘The coat is [Ivo Roth’s],’ Ada said."),
        ('"{He}1\'ll pay," Ada said.', '"[Ivo Roth will] pay," Ada said.'),
        ('"{He}1\'s late," Ada said.', '"[Ivo Roth]\'s late," Ada said.'),
        ("\"Max said, '{He}1 lies,' about {him}1.\"", "\"Max said, '[Ivo Roth] lies,' about [Ivo Roth].\""),
        ('Ada said, "I saw {him}1.\n\n{He}1 left.', 'Ada said, "I saw [Ivo Roth].\n\nIvo Roth left.'),
        ('"I saw {him}1.\n\n"{He}1 ran."', '"I saw [Ivo Roth].\n\n"[Ivo Roth] ran."'),
        ("Ada wrote:\n\n> {He}1 cheats.\n\n{He}1 left.", "Ada wrote:\n\n> [Ivo Roth] cheats.\n\nIvo Roth left."),
        ('The plank is 5" wide, and {he}1 cut it.', 'The plank is 5" wide, and Ivo Roth cut it.'),
        ("The boys' ball hit {him}1 in the '90s.", "The boys' ball hit Ivo Roth in the '90s."),
        ('"I told [{his}1 wife] so," Ada said.', '"I told [Ivo Roth\'s wife] so," Ada said.'),
        ('"{He}1 [Roth] cheats," Ada said.', '"He [Roth] cheats," Ada said.'),
        ('"I saw {him}1 [2] there," Ada said.', '"I saw [Ivo Roth] [2] there," Ada said.'),
    ],
)
def test_new_words_in_a_quotation_are_in_brackets(annotated, marked, expected):
    assert resolve(annotated("{Ivo Roth}1 came. " + marked)) == "Ivo Roth came. " + expected


def test_no_word_of_a_quotation_changes_outside_brackets(annotated):
    doc = annotated("{The nurses}1 met {Ivo}2. \"{They}1're sure {he}2'd left, and {the man}2 owes {them}1,\" I said.")
    edits = get_edits(doc, descriptions=True, min_probability=0)
    assert len(edits) == 4 and all(re.fullmatch(r"\[[^][]+\]", edit.text) for edit in edits)


def test_an_annotation_has_its_own_brackets(annotated):
    doc = annotated('{Ivo}1 came. "{He}1 cheats," Ada said.')
    assert resolve(doc, mode="annotate") == 'Ivo came. "He [Ivo] cheats," Ada said.'


def test_a_span_knows_the_quotation_around_it(annotated, round_trip):
    doc = round_trip(annotated('{Ivo}1 came. "Go home. {He}1 cheats. Go now," Ada said.'))
    assert resolve(doc[7:10]) == "[Ivo] cheats."


def test_a_doc_with_no_parse(annotated):
    doc = annotated('{Ivo}1 came. "{He}1 cheats," Ada said.', pipeline=spacy.blank("en"))
    assert resolve(doc) == 'Ivo came. "[Ivo] cheats," Ada said.'


def test_a_block_quote_whose_markup_is_gone_has_its_own_voice(annotated):
    doc = annotated("{Ivo}1 came.\n\n{He}1 robbed {my aunt}2.\n\n{She}2 wept for {him}1.")
    doc.spans["coref_quoted"] = [doc[4:9], doc[4:6]]
    assert resolve(doc) == "Ivo came.\n\n[Ivo] robbed my aunt.\n\nShe wept for Ivo."


def test_a_stored_link_changes_no_title_or_address(annotated):
    doc = annotated('{Ada}1 sang "{She}1 Walks Alone" at {her}1 party.')
    assert resolve(doc) == 'Ada sang "She Walks Alone" at Ada\'s party.'
