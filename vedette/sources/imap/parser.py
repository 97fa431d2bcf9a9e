"""Turns the bytes of a mail into an item."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from email import message_from_bytes
from email.headerregistry import HeaderRegistry
from email.message import Message
from email.policy import EmailPolicy
from email.utils import getaddresses, parsedate_to_datetime
from typing import cast

from selectolax.lexbor import LexborHTMLParser
from w3lib.encoding import html_body_declared_encoding, to_unicode

from vedette.core.clock import stamp
from vedette.core.domain import Item
from vedette.core.text import clean_text, digest, one_line
from vedette.sources.html import html_to_text
from vedette.sources.imap.mailbox import RawMail
from vedette.sources.imap.quotes import is_reply, without_quotes

_LONGEST_HEADER = 20_000
_LONGEST_TEXT = 500_000
_MOST_PARTS = 10_000
_MOST_TAGS = 30_000  # parsing takes the square of their depth
_AS_TEXT = HeaderRegistry(use_default_map=False)
# Every header is read as plain text, since the parsers of structured ones raise errors on malformed mail.
_POLICY = EmailPolicy(header_factory=lambda name, value: _AS_TEXT(name, value[:_LONGEST_HEADER]))


def parse_mail(download: RawMail) -> Item:
    parts = download.content.split(b"\n--", _MOST_PARTS)
    mail = message_from_bytes(b"\n--".join(parts[:_MOST_PARTS]), policy=_POLICY)
    subject, date = _header(mail, "subject"), _date(mail, download.received_at)
    message_id = next(iter(_ids(mail, "message-id")), "")
    ancestors = [*_ids(mail, "references"), *_ids(mail, "in-reply-to")]
    sender_name, sender = next(iter(_people(mail, "from")), ("", ""))
    # Not the UID, which a server may void, nor the Message-ID alone, which senders omit and reuse.
    own_id = digest([message_id, date, sender, subject, _content_hash(mail)])[:16]

    text = _Text()
    body = is_reply(subject, bool(ancestors)) and without_quotes(text.of(mail, marks_quotes=True))
    body = body or text.of(mail)
    fields = {
        "from": f"{sender_name} <{sender}>" if sender_name else sender,
        "to": [address for _, address in _people(mail, "to")],
        "cc": [address for _, address in _people(mail, "cc")],
        "date": date,
        "attachments": [name for part in mail.walk() if (name := _file_name(part))],
        "list_id": next(iter(_ids(mail, "list-id")), ""),
        "truncated": download.is_cut or text.is_cut or len(parts) > _MOST_PARTS,
    }
    thread = ancestors[0] if ancestors else message_id or own_id
    unhashed = {"thread": thread, "message_id": message_id, "from_address": sender}
    return Item(own_id, subject, body, fields=fields, unhashed=unhashed)


class _Text:
    is_cut = False

    def of(self, part: Message, marks_quotes: bool = False) -> str:
        text = "\n\n".join(filter(None, self._pieces(part, marks_quotes)))
        self.is_cut |= len(text) > _LONGEST_TEXT
        return text[:_LONGEST_TEXT]

    def _pieces(self, part: Message, marks_quotes: bool) -> Iterator[str]:
        kind = part.get_content_type()
        if part.is_multipart():
            children = cast(list[Message], part.get_payload())
            texts = (self.of(child, marks_quotes) for child in children)
            if kind == "multipart/alternative":
                yield next(filter(None, texts), "")
                return
            if kind == "message/rfc822":
                yield f"Attached mail from {_header(children[0], 'from')}: {_header(children[0], 'subject')}"
            yield from texts
        elif part.get_content_disposition() == "attachment":
            return
        elif kind == "text/html":
            yield self._of_html(_decoded(part), marks_quotes)
        elif kind == "text/plain" or kind.startswith("multipart/"):  # the latter has lost its boundary
            yield clean_text(_decoded(part))

    def _of_html(self, html: str, marks_quotes: bool) -> str:
        tags = html.split("<", _MOST_TAGS)
        self.is_cut |= len(tags) > _MOST_TAGS
        tree = LexborHTMLParser("<".join(tags[:_MOST_TAGS]))
        if marks_quotes:
            for quote in reversed(tree.css("blockquote")):
                for child in list(quote.iter(include_text=True)):
                    child.decompose()
                quote.insert_child(">")
        return html_to_text((tree.body and tree.body.html) or "")


def _decoded(part: Message) -> str:
    content = cast(bytes, part.get_payload(decode=True))
    with suppress(LookupError, ValueError):
        charset = part.get_content_charset("us-ascii")
        if charset != "us-ascii":
            return to_unicode(content, charset)  # as a browser would: programs name one charset and write a wider one
    text = content.decode("utf-8", "replace")
    # Text in another charset is seldom valid UTF-8 by chance, so most of its special characters fail.
    # The detection of `html_to_unicode` would take UTF-8 with one stray byte for another charset.
    if 2 * text.count("\ufffd") <= len(text) - len(text.encode("ascii", "ignore")):
        return text
    declared = html_body_declared_encoding(content) if part.get_content_type() == "text/html" else None
    return content.decode(declared or "cp1252", "replace")


def _content_hash(mail: Message) -> str:
    """Of the decoded parts, which stay the same when a server encodes a mail anew."""
    total = hashlib.sha256()
    for part in mail.walk():
        if not part.is_multipart():
            total.update(cast(bytes, part.get_payload(decode=True)).replace(b"\r\n", b"\n"))
    return total.hexdigest()


def _tidy(text: str) -> str:
    return one_line(clean_text(text))


def _raw(mail: Message, name: str) -> str:
    values = (value for key, value in mail.raw_items() if key.lower() == name)
    return one_line(", ".join(values)[:_LONGEST_HEADER])


def _words(raw: str) -> str:
    """A header's text, with its encoded words decoded if they can be."""
    with suppress(ValueError):
        return _tidy(str(_AS_TEXT("text", raw)))
    return _tidy(raw)


def _header(mail: Message, name: str) -> str:
    return _words(_raw(mail, name))


def _people(mail: Message, name: str) -> list[tuple[str, str]]:
    # Split before decoding, or a comma in an encoded name would start another address.
    return [(_words(who), _words(address).lower()) for who, address in getaddresses([_raw(mail, name)]) if address]


def _ids(mail: Message, name: str) -> list[str]:
    text = _header(mail, name)
    return re.findall(r"<([^<>\s]+)>", text) or (text.split() if " " not in text else [])


def _file_name(part: Message) -> str:
    with suppress(ValueError, TypeError):
        return _tidy(part.get_filename(""))
    return "(unreadable name)"


def _date(mail: Message, received_at: datetime | None) -> str | None:
    with suppress(ValueError, OverflowError):
        written = parsedate_to_datetime(_header(mail, "date"))
        return stamp(written.replace(tzinfo=written.tzinfo or UTC))
    return stamp(received_at) if received_at else None
