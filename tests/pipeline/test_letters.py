"""Who "I" and "you" are in letters, e-mails and meetings. The texts are model-written.

Words in brackets with one number are one entity, and those with two numbers are two. Those with 0 are in no cluster.
"""

import re

import pytest
from spacy.tokens import Span

from spacy_hiercoref import explain, resolve_text
from spacy_hiercoref.tokens.letters import ADDRESSEES_KEY

MARK = re.compile(r"\[([^][]+)\](\d)")
BODY = "[I]1 sent [you]2 the plans on Friday, and [my]1 builder needs [your]2 answer."

LETTERS = [
    f"Dear [Ms. Finch]2,\n\n{BODY}\n\nYours faithfully,\n[Pavel Roche]1",
    f"Dear [Orla]2,\n{BODY}\nBest wishes,\n[Pavel]1",
    f"Dear [Dr. Finch]2:\n\n{BODY}\n\nSincerely,\n\n[Pavel J. Roche]1\nHead of Sales\nVeltrix Ltd",
    f"Dear [Orla]2, {BODY} Kind regards, [Pavel Roche]1",
    f"12 Quay Street\nCork\n\n3 May 2021\n\nDear [Mrs Finch]2\n\n{BODY}\n\nYours sincerely\n[Pavel Roche]1",
    f"Hi [Orla]2,\n\n{BODY}\n\nThanks,\n[Pavel]1",
    f"Hi [Orla]2!\n\n{BODY}\n\nCheers, [Pavel]1",
    f"Hello [Orla]2,\n\n{BODY}\n\n[Pavel]1",
    f"Hey [Orla]2 - {BODY}\n\n- [Pavel]1",
    f"Good morning [Orla]2,\n\n{BODY}\n\nBest,\n[Pavel]1\n\nSent from my phone",
    f"[Orla]2,\n\n{BODY}\n\n[Pavel]1",
    f"hi [orla]2,\n\n{BODY}\n\nthanks,\n[pavel]1",
    f"My dear [Orla]2,\n\n{BODY}\n\nYour loving brother,\n[Pavel]1\n\nP.S. [I]1 found [your]2 scarf.",
    f"Dear [Mum]2,\n\n{BODY}\n\nLove,\n[Pavel]1",
    f"Dear [Mr. Roche]2,\n\n{BODY}\n\nRegards,\n[Nadia Roche]1",
    f"Dear [Hiring Manager]2,\n\n{BODY}\n\nRespectfully,\n[Pavel Roche]1",
    f"[Orla]2 -\n\n{BODY}\n\n[-Pavel]1",
    f"[Ms. Finch]2:\n\n{BODY}\n\n[Pavel Roche]1 | Veltrix",
    f"Dear [Orla]2,\n\n{BODY}\n\nLooking forward to it,\n[Pavel]1\n\n" + "This message is private. " * 12,
    f"Dear [Orla]2,\n\n{BODY}\n\nYours sincerely,\n\n(signed)\n[Pavel Roche]1",
    f"Dear Mr. and [Mrs. Finch]0,\n\n{BODY}\n\nSincerely yours,\n[Pavel]1",
    f"Dear Sir or Madam,\n\n{BODY}\n\nYours faithfully,\n[Pavel Roche]1",
    f"To whom it may concern:\n\n{BODY}\n\nSincerely,\n[Pavel Roche]1",
    f"Dear [Ms. Finch]2,\n\n{BODY}",
    f"{BODY}\n\nKind regards,\n[Pavel Roche]1",
    f"Dear [Orla]0 and [Nadia]0,\n\n{BODY}\n\nBest regards,\n[Pavel]1",
    "Hi all,\n\n[I]1 have the plans. [Orla]2, can [you]2 print them?\n\nRegards,\n[Pavel]1",
    "Dear [Mr. Finch]2,\n\n[I]1 met [Ian Doyle]3 today. [He]3 will ring [you]2.\n\nYours,\n[Pavel Roche]1",
    "Dear [Mr. Finch]2,\n\n[He]0 never came, so [I]1 left.\n\nYours,\n[Pavel Roche]1",
    'Dear [Orla]2,\n\n[Nadia]3 said, "[I]3 will pay." [I]1 doubt it.\n\nYours,\n[Pavel]1',
    "Dear [Orla]2,\n\n[I]1 miss [you]2.\n\nLove,\n[Pavel]1\n\n"
    "Dear [Pavel]1,\n\n[I]2 miss [you]1 too.\n\nLove,\n[Orla]2",
    "[I]3 found a note in [my]3 coat.\n\nDear [Orla]2,\n\n[I]1 have left [you]2 the key.\n\nYours,\n[Pavel]1\n\n"
    "[I]3 put it back.",
]
MAILS = [
    f"From: [Pavel Roche]1 <pavel@example.org>\nTo: [Orla Finch]2 <orla@example.org>\nSubject: Plans\n\n{BODY}",
    f"From: [Pavel Roche]1\nSent: Monday, 3 May 2021 10:02\nTo: [Orla Finch]2\nSubject: Plans\n\nHi [Orla]2,\n\n{BODY}"
    "\n\nThanks,\n[Pavel]1",
    f"TO: [Orla Finch]2\nFROM: [Pavel Roche]1, Head of Sales\nDATE: 3 May\nRE: Plans\n\n{BODY}",
    f"From: pavel@example.org\nTo: orla@example.org\nSubject: Plans\n{BODY}\n\n[Pavel]1",
    f"From: [Pavel Roche]1\nTo: [Orla Finch]0, [Nadia Doyle]0\nSubject: Plans\n\n{BODY}",
    f"Hi [Orla]2,\n\n{BODY}\n\n[Pavel]1\n\nOn Mon, 3 May 2021 at 10:02, [Orla Finch]2 <orla@example.org> wrote:\n"
    "> [I]2 need the plans. Can [you]1 send them to [me]2?",
    f"{BODY}\n\nOn 3 May 2021, at 10:02, [Orla Finch]2 wrote:\n\n[I]2 need the plans from [you]1.",
    "[I]1 sent them.\n\nRegards,\n[Pavel]1\n\n-----Original Message-----\nFrom: [Orla Finch]2\nSent: 3 May 2021\n"
    "To: [Pavel Roche]1\nSubject: Plans\n\n[I]2 need the plans from [you]1.",
    "From: [Pavel Roche]1\nTo: [Orla Finch]2\nSubject: Fwd: Plans\n\n[I]1 thought that [you]2 should see this.\n\n"
    "From: [Nadia Doyle]3\nTo: [Pavel Roche]1\nSubject: Plans\n\n[I]3 can't help [you]1.",
    "[Orla Finch]2 wrote:\n> Have [you]1 got [my]2 plans?\n\n[I]1 have.\n\n> [I]2 need them.\n\n"
    "[You]2 will get them.\n\nRegards,\n[Pavel]1",
    "[I]1 agree.\n\n[Orla Finch]2 wrote:\n> [I]2 doubt it.\n>\n> [Nadia Doyle]3 wrote:\n>> [I]3 can, [myself]3.\n\n"
    "Regards,\n[Pavel]1",
]
MEETINGS = [
    "Orla: I have the figures.\nPavel: Good.\nNadia: Did [you]0 check them?\nOrla: Twice.",
    "[Orla]1: [I]1 have the figures.\n[Pavel]2: Good.\nNadia: [Orla]1, did [you]1 check them? [Your]1 last were off.",
    "[Orla]1: Ready.\n[Pavel]2: Me too.\nNadia: Can [you]1 start, [Orla]1? [Pavel]2, [you]2 are next.",
    "Orla Finch: Ready.\nPavel Roche: Me too.\nNadia Doyle: Thanks, Orla. Can [you]0 all hear me?",
    "Orla: Ready.\nPavel: I am done.\nNadia: Thanks, Pavel. Could [you]0 go next?",
    "Orla: Pavel, go on.\nPavel: I am done.\nNadia: Are [you]0 sure?",
    "[Orla]1: [I]1 have the figures.\nPavel: Did [you]1 check them?\n[Orla]1: Twice.",
    "[00:01] [Orla]1: [I]1 read it.\n[00:05] [Pavel]2: [I]2 did not.\n[00:09] [Nadia]0: Are [you]0 sure?",
    "[Orla]1 (10:02): [I]1 read it.\n[Pavel]2 (10:03): [I]2 did not.\nNadia (10:04): [Orla]1, are [you]1 sure?",
    "[Orla Finch]0 (Chair): Did [you]0 read it?\n[Pavel Roche]1: [I]1 did.\nNadia Doyle: Good.",
    "3/5/21, 10:02 - [Orla]1: Have [you]2 read [my]1 note?\n3/5/21, 10:03 - [Pavel]2: [I]2 have, thank [you]1.",
    "Date: 3 May\nTopic: Figures\n[Orla]1: [I]1 have the figures.\nPavel: Did [you]1 check them?\n[Orla]1: Twice.",
]
NO_LETTERS = [
    "The room was full. [I]1 thanked the staff and took [my]1 seat. Thanks, [Orla]0.",
    "[I]1 wrote a list for [my]1 trip.\n\nMilk\n\n[Orla]0",
    "[Orla Finch]1,\n\n[She]1 was born in Cork, and [she]1 built bridges.",
    "Hi [Orla]2, how are [you]2?\n\nFine. Tired, mostly.",
]


def check(marked, clusters_of):
    text, numbers = MARK.sub(r"\1", marked), {}
    clusters = clusters_of(text)
    for mark in MARK.finditer(marked):
        end = len(MARK.sub(r"\1", marked[: mark.end()]))
        found = [n for n, cluster in enumerate(clusters) if (end - len(mark[1]), end) in map(tuple, cluster)]
        numbers.setdefault(mark[2], []).append(found[0] if found else None)
    shown = [[text[start:end] for start, end in cluster] for cluster in clusters]
    assert set(numbers.pop("0", [None])) == {None}, shown
    assert all(len(set(found)) == 1 and (len(found) == 1 or found[0] is not None) for found in numbers.values()), shown
    linked = [found[0] for found in numbers.values() if found[0] is not None]
    assert len(set(linked)) == len(linked), shown


def offsets(doc):
    return [cluster.char_offsets for cluster in doc._.coref_clusters]


@pytest.mark.parametrize("marked", LETTERS + MAILS + MEETINGS + NO_LETTERS)
def test_as_it_is_written(nlp, marked):
    check(marked, lambda text: offsets(nlp(text)))


@pytest.mark.parametrize("marked", LETTERS + MAILS + MEETINGS + NO_LETTERS)
def test_as_it_is_cleaned(nlp, marked):
    check(marked, lambda text: resolve_text(nlp, text).clusters)


@pytest.mark.parametrize("marked", [LETTERS[0], MAILS[5], MEETINGS[0]])
def test_with_the_accurate_weights(accurate, marked):
    check(marked, lambda text: offsets(accurate(text)))


def test_a_batch_gives_what_each_text_does(nlp):
    texts = ["", *(MARK.sub(r"\1", marked) for marked in LETTERS[::4] + MAILS[::2] + MEETINGS[::2] + NO_LETTERS)]
    assert list(map(offsets, nlp.pipe(texts))) == [offsets(nlp(text)) for text in texts]


def with_turns(nlp, text, speakers, addressees=None):
    doc = nlp.make_doc(text)
    bounds = [0, *(token.i + 1 for token in doc if token.text == "\n\n"), len(doc)]
    for key, labels in (("speakers", speakers), (ADDRESSEES_KEY, addressees)):
        if labels is not None:
            doc.spans[key] = [Span(doc, *ends, label) for *ends, label in zip(bounds, bounds[1:], labels, strict=False)]
    return offsets(nlp(doc))


def test_the_caller_names_the_parties(nlp):
    marked = "[I]1 rang [you]2.\n\n[Pavel]1\n\n[I]2 need [your]1 plans, and [Orla Finch]2 never waits."
    writers, readers = ["Pavel Roche", "Pavel Roche", "Orla Finch"], ["Orla Finch", "Orla Finch", "Pavel Roche"]
    check(marked, lambda text: with_turns(nlp, text, writers, readers))


def test_a_meeting_in_given_turns(nlp):
    marked = "I have the figures.\n\nI have not.\n\nDid [you]0 check them? [Orla]1, [you]1 start."
    check(marked, lambda text: with_turns(nlp, text, ["Orla", "Pavel", "Nadia"]))


def test_an_alias_of_the_writer_is_the_writer(host):
    component = host.create_pipe("hier_coref", config={"names": {"Pavel Roche": {"aliases": ["Rocky"]}}})
    marked = "Dear [Orla]2,\n\n[I]1 owe [you]2 a drink. Tell the bar that [Rocky]1 pays.\n\nYours,\n[Pavel Roche]1"
    check(marked, lambda text: offsets(component(host(text))))


def test_the_reason_is_explained(nlp):
    doc = nlp("Dear Orla,\n\nI owe you a drink.\n\nYours,\nPavel")
    assert "signature" in str(explain(doc[4:5], doc[-1:]))
