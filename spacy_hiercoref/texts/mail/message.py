"""The body and the correspondents of an e-mail, by Python's `email` package."""

import codecs
import email
import email.policy
from collections.abc import Iterator
from contextlib import suppress
from email.errors import InvalidBase64LengthDefect
from email.message import EmailMessage
from typing import Any, NamedTuple

from charset_normalizer import from_bytes

from ...errors import HierCorefError

MAX_MESSAGE_BYTES = 100_000_000  # with its attachments
_USUAL_HEADERS = ("from", "to", "subject", "received", "message-id", "content-type", "content-transfer-encoding")


class Person(NamedTuple):
    name: str
    address: str

    @property
    def label(self) -> str:
        return self.name or self.address


class Message(NamedTuple):
    body: str
    is_html: bool
    senders: list[Person]
    recipients: list[Person]


def read_message(source: str | bytes) -> Message:
    """A text without headers is all body."""
    if len(source) > MAX_MESSAGE_BYTES:
        raise HierCorefError(f"the e-mail is larger than the limit of {MAX_MESSAGE_BYTES:,} bytes")
    if isinstance(source, bytes) and source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        source = _decoded(source, "utf-16")
    data, is_decoded = _as_bytes(source)
    try:
        message = email.message_from_bytes(data.removeprefix(codecs.BOM_UTF8).lstrip(), policy=email.policy.default)
        if not any(name in message for name in _USUAL_HEADERS):
            return Message(_decoded(data, "utf-8"), False, [], [])
        parts = list(_bodies(message))
    except RecursionError:
        raise HierCorefError("the parts of the e-mail are nested too deeply") from None
    if not parts:
        raise HierCorefError(f"the e-mail has no text to read; its content is {message.get_content_type()}")
    is_html = any(part.get_content_subtype() == "html" for part in parts)
    body = "\n\n".join(_text(part, is_decoded, is_html) for part in parts)
    return Message(body, is_html, _people_in(message, "from"), _people_in(message, "to", "cc", "bcc"))


def plain_name(name: str) -> str:
    """Directories write "Quill, Marta (Sales)"."""
    surname, _, given = name.partition("(")[0].strip(" \"'").partition(",")
    is_inverted = 0 < len(given.split()) <= 2 and not given.strip().isupper() and "." not in given.strip()[:4]
    return " ".join(f"{given} {surname}".split() if is_inverted else surname.split())


def _as_bytes(source: str | bytes) -> tuple[bytes, bool]:
    """And whether the caller has decoded the message, so that its declared charset no longer holds."""
    if isinstance(source, bytes):
        return source, False
    with suppress(UnicodeError):
        return source.encode("ascii", "surrogateescape"), False
    return source.encode("utf-8", "replace"), True


def _bodies(part: Any) -> Iterator[EmailMessage]:
    """Some programs cut the text in two wherever it shows a picture."""
    if part.get_content_type() == "multipart/mixed" and part.is_multipart():
        for inner in part.iter_parts():
            yield from _bodies(inner)
    elif part.get_content_maintype() == "multipart" and not part.is_multipart():
        raise HierCorefError("the e-mail is damaged: the boundary between its parts is missing")
    elif bodies := [body for kind in ("plain", "html") if (body := part.get_body((kind,))) is not None]:
        yield next((body for body in bodies if body.get_payload(decode=True).strip()), bodies[0])


def _text(part: Any, is_decoded: bool, as_html: bool) -> str:
    data = part.get_payload(decode=True)
    if any(isinstance(defect, InvalidBase64LengthDefect) for defect in part.defects):
        raise HierCorefError("the e-mail is damaged: its base64 text is cut short")
    is_packed = str(part.get("content-transfer-encoding")).strip().lower() in ("base64", "quoted-printable")
    text = _decoded(data, "utf-8" if is_decoded and not is_packed else part.get_content_charset("utf-8"))
    return text.replace("&", "&amp;").replace("<", "&lt;") if as_html and part.get_content_subtype() != "html" else text


def _decoded(data: bytes, charset: str) -> str:
    # Mail programs, like browsers, take Latin-1 to mean Windows-1252.
    with suppress(LookupError, ValueError):
        return data.decode("cp1252" if codecs.lookup(charset).name == "iso8859-1" else charset)
    if (best := from_bytes(data, cp_isolation=["utf_8", "cp1252"]).best()) is None:
        raise HierCorefError(f"the text of the e-mail is not in its declared charset, {charset!r}")
    return str(best)


def _people_in(message: Any, *headers: str) -> list[Person]:
    try:
        found = [address for name in headers for header in message.get_all(name, ()) for address in header.addresses]
    except Exception:  # the package fails in many ways on a malformed address, and the body is still worth reading
        return []
    named = {address.addr_spec.lower(): address.display_name for address in reversed(found)}
    return [
        Person(plain_name(_decoded(name.encode("utf-8", "surrogateescape"), "utf-8")), address)
        for address, name in named.items()
    ]
