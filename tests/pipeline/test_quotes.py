import re

import pytest

CASES = [
    ('"We are closed," said Nadia.', ["Nadia"]),
    ("“We are closed,” Nadia said, “until May.”", ["Nadia", "Nadia"]),
    ("'I'm goin' home,' said Nadia.", ["Nadia"]),
    ('Nadia told Pavel, "You are late."', ["Nadia"]),
    ('Nadia looked up and said:\n\n"You are late."', ["Nadia"]),
    ('"Is it far?" Pavel asked. "Not very," Nadia said.', ["Pavel", "Nadia"]),
    ('Nadia met Pavel at noon. "You are late," she said. "Sit down."', ["Nadia", "Nadia"]),
    ('Nadia put down her cup. "That was the last bus."', ["Nadia"]),
    ('"Is it far?" asked Pavel.\n\n"Not very," said Nadia.\n\n"Can we walk?"\n\n"Of course."', ["Pavel", "Nadia"] * 2),
    ('"Is it far?" asked Pavel.\n"Not very," said Nadia.\n"Can we walk?"\n"Of course."', ["Pavel", "Nadia"] * 2),
    ('"Who left it open?"\n\n"I did," said Nadia.\n\n"Then shut it," said Pavel.', ["Pavel", "Nadia", "Pavel"]),
    ('Pavel nodded.\n\nNadia said, "It began in May.\n\n"By June it was over."', ["Nadia", "Nadia"]),
    ('Nadia paused. Then--"I never did," she said.', ["Nadia"]),
    ('Pavel waited.\n\n"Not today," was Nadia\'s reply.', ["Nadia"]),
    ('"I cannot," Pavel whispered. Nadia frowned. "Why not?"', ["Pavel", "Nadia"]),
    ('Pavel emailed Nadia, "Can you stay?" Nadia replied, "Yes."', ["Pavel", "Nadia"]),
    ('Pavel ran in. "Stop there," the guard said.', ["the guard"]),
    ('Orla Finch resigned. "We wish her well," a spokesman said.', ["a spokesman"]),
    ('"Prices will fall," said chief economist Orla Finch.', ["Orla Finch"]),
    ('"Prices will fall," according to Orla Finch.', ["Orla Finch"]),
    ('"We regret the delay," the airline said in a statement.', ["the airline"]),
    ('Orla Finch said that the plan was "a waste of money".', ["Orla Finch"]),
    (
        'Ian Roche backed the bill.\n\n"The cost of the scheme has doubled in a year," Orla Finch said.\n\n'
        '"Ministers have known that since the spring and done nothing."',
        ["Orla Finch", "Orla Finch"],
    ),
    ('Nadia read "The Long Winter" twice.', [None]),
    ('Nadia wrote "The Long Winter" in 1990.', [None]),
    ('Pavel sold the "antique" clock to Nadia.', [None]),
    ('Nadia uses the word "soon" loosely.', [None]),
    ('"The Long Winter" won a prize, Nadia said.', [None]),
    ('"Hello."', [None]),
    ("Nadia's sisters' dog is six.", []),
]


def speakers(doc):
    return [
        quote.speaker.name if quote.speaker else quote.speaker_mention and quote.speaker_mention.text
        for quote in doc._.coref_quotes
    ]


@pytest.mark.parametrize(("text", "expected"), CASES)
def test_who_speaks(nlp, text, expected):
    found = speakers(nlp(text))
    assert [name and name.removeprefix("chief economist ").removesuffix("'s") for name in found] == expected


def test_a_batch_gives_what_each_text_does(nlp):
    texts = [text for text, _ in CASES] + ["", '"', '""', 'He said "', '" "Go," "']
    assert [speakers(doc) for doc in nlp.pipe(texts)] == [speakers(nlp(text)) for text in texts]


@pytest.mark.parametrize(
    "text",
    [
        "Nadia said: <'It is late.>\n\n<'We must go,'> she added.",
        'Nadia said, <"It is late.\n\nIt is dark.\n\nWe must go."> Then she left.',
        "Nadia said, <``It is late,''> and left.",
        "Nadia said, <「It is late.」> Then she left.",
        "Nadia said, <'He hates the workers'> and left.",
        'Nadia said <"it is late"and> left.',
        "Nadia said, <“He called it “a mess” when he came.”> Then she left.",
        'Nadia said, <"A 5" nail will do."> Then she left.',
        '<"Go,"> said Nadia, and bought a 5" nail.',
        'Nadia said, <"It is late.>\n\nShe left. <"Wait,"> said Pavel.',
        "Back in the '90s the boys' coach left.",
    ],
)
def test_marks_that_do_not_pair_up(nlp, text):
    quotes = nlp(re.sub("[<>]", "", text))._.coref_quotes
    assert [quote.span.text for quote in quotes] == re.findall("<([^>]*)>", text)


def test_an_interrupted_quotation_is_two_with_their_marks(nlp):
    quotes = nlp("Nadia sat. “We are closed,” she said, “so call it 'May'.”")._.coref_quotes
    assert [quote.span.text for quote in quotes] == ["“We are closed,”", "“so call it 'May'.”"]
    assert [quote.speaker_mention.text for quote in quotes] == ["she", "she"]
