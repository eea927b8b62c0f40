from email.message import EmailMessage

import pytest

from spacy_hiercoref import HierCorefError, resolve_text
from spacy_hiercoref.texts.mail.message import read_message

HEAD = "From: Ines Roth <ines@example.com>\nTo: Omar Dahl <omar@example.com>\n"
BODY = "I met Zoë Lund at the café. She was late.\n"


def written(subtype="plain", body=BODY, **options):
    message = EmailMessage()
    message["From"], message["To"] = "Inés Roth <ines@example.com>", '"Dahl, Omar" <omar@example.com>'
    message.set_content(body, subtype, **options)
    return message


def parties(nlp, source):
    """The last word of each stretch, with its writer and its addressee."""
    doc = resolve_text(nlp, source, markup="email").doc
    pairs = zip(doc.spans["speakers"], doc.spans["coref_addressees"], strict=True)
    return [([word for word in one if word.is_alpha][-1].text, one.label_, other.label_) for one, other in pairs]


@pytest.mark.parametrize("cte", ["8bit", "quoted-printable", "base64"])
@pytest.mark.parametrize("charset", ["utf-8", "iso-8859-1"])
def test_every_encoding_gives_the_same_body_as_bytes_or_as_a_string(cte, charset):
    data = written(cte=cte, charset=charset).as_bytes()
    for source in (data, b"\xef\xbb\xbf\n" + data, data.decode(charset), data.decode("ascii", "surrogateescape")):
        body, _, senders, recipients = read_message(source)
        assert (body, senders[0].name, recipients[0].name) == (BODY, "Inés Roth", "Omar Dahl")


def test_the_result_is_in_terms_of_the_body(nlp):
    message = written(cte="base64")
    message.add_alternative("<p>Another text.</p>", subtype="html")
    message.add_attachment("She is attached.", filename="note.txt")
    result = resolve_text(nlp, message.as_bytes(), markup="email")
    assert (result.text, result.resolved) == (BODY, BODY.replace("She", "Zoë Lund"))
    assert ["Zoë Lund", "She"] in [[BODY[start:end] for start, end in cluster] for cluster in result.clusters]


def test_a_body_in_html_or_in_several_parts_is_read_whole(nlp):
    page = f"<p title='her'>{BODY}</p>\n"
    assert resolve_text(nlp, written("html", page).as_bytes(), markup="email").resolved == page.replace(
        "She", "Zoë Lund"
    )
    message = written()
    message.add_attachment(b"GIF89a", "image", "gif", disposition="inline")
    message.add_attachment("The rest.", disposition="inline")
    assert read_message(message.as_bytes()).body.split() == [*BODY.split(), "The", "rest."]


@pytest.mark.parametrize(
    "source",
    ["", "Note: Zoë is late.\nCall her.", f"{HEAD}Content-Type: text/plain; charset=odd\n\nZoë", "To: <@\n\nZoë"],
)
def test_missing_or_odd_headers_lose_no_text(source):
    assert read_message(source.encode()).body == source.rpartition("\n\n")[2]


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("Content-Type: application/pdf\n\n%PDF", "no text to read; its content is application/pdf"),
        ("Content-Type: multipart/mixed; boundary=b\n\nHello", "boundary"),
        ("Content-Transfer-Encoding: base64\n\nSGVsbG8gd", "cut short"),
    ],
)
def test_a_message_that_cannot_be_read_is_refused(rest, cause):
    with pytest.raises(HierCorefError, match=cause):
        read_message(HEAD + rest)


@pytest.mark.parametrize(
    ("earlier", "writer", "addressee"),
    [
        (
            "On Mon, 4 May 2026 at 10:12 AM Omar Dahl <omar@example.com> wrote:\n> Can you pay?",
            "Omar Dahl",
            "Ines Roth",
        ),
        (
            "On Mon, May 4, 2026 at 10:12 Omar Dahl <\nomar@example.com> wrote:\n\n> Can you pay?",
            "Omar Dahl",
            "Ines Roth",
        ),
        ("On 04/05/2026 10:12, Eva van Berg wrote:\n> Can you pay?", "Eva van Berg", ""),
        ("Omar wrote:\n> Can you pay?", "Omar Dahl", "Ines Roth"),
        ("Please note:\n> Can you pay?", "#2", ""),
        (
            "From: Berg, Eva [mailto:eva@example.com]\nSent: Monday\nTo: Ines Roth\n\nCan you pay?",
            "Eva Berg",
            "Ines Roth",
        ),
        ("From: Eva Berg\nSent: Monday\nTo: Ines Roth; Omar Dahl\nSubject: Rent\n\nCan you pay?", "Eva Berg", ""),
    ],
)
def test_an_earlier_message_has_its_own_writer(nlp, earlier, writer, addressee):
    found = parties(nlp, f"{HEAD}\nI will.\n\n{earlier}")
    assert (found[0][1:], found[-1]) == (("Ines Roth", "Omar Dahl"), ("pay", writer, addressee))


def test_replies_nest_and_interleave_in_plain_text_and_in_html(nlp):
    plain = "\nOmar Dahl wrote:\n> Ines Roth wrote:\n>> One.\n> Two.\n\nThree.\n\n> Four."
    page = (
        "Content-Type: text/html\n\n<div>Omar Dahl wrote:</div><blockquote>Ines Roth wrote:"
        "<blockquote>One.</blockquote>Two.</blockquote>Three.<blockquote>Four."
    )
    ines, omar = ("Ines Roth", "Omar Dahl"), ("Omar Dahl", "Ines Roth")
    expected = [("wrote", *ines), ("wrote", *omar), ("One", *ines), ("Two", *omar), ("Three", *ines), ("Four", *omar)]
    assert parties(nlp, HEAD + plain) == parties(nlp, HEAD + page) == expected


def test_several_recipients_are_no_addressee(nlp):
    assert parties(nlp, f"{HEAD}Cc: eva@example.com\n\nCan you pay?") == [("pay", "Ines Roth", "")]


def test_i_and_you_are_named_by_the_headers_and_swap_in_a_quoted_reply(nlp):
    body = "I paid my share. Did you find your key?\n\nOmar Dahl wrote:\n> I lost my key. You have your own."
    entities = resolve_text(nlp, f"{HEAD}\n{body}", markup="email").entities
    found = {one["name"]: [mention["text"] for mention in one["mentions"]] for one in entities}
    assert found["Ines Roth"] == ["I", "my", "You", "your"]
    assert found["Omar Dahl"] == ["you", "your", "Omar Dahl", "I", "my"]
    to_several = resolve_text(nlp, f"{HEAD}Cc: eva@example.com\n\nDid you find your key?", markup="email")
    assert [one["name"] for one in to_several.entities] == [None]
