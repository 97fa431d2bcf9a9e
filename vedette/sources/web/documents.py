"""Reads a download as what it is: HTML, JSON, a PDF or plain text."""

import io
import logging
import re
import time
from datetime import timedelta
from typing import Literal
from urllib.parse import urlsplit

from selectolax.lexbor import LexborHTMLParser

from vedette.core.text import one_line
from vedette.sources.base import SourceError
from vedette.sources.html import main_text, parse, tidy_lines
from vedette.sources.web.download import Download

Format = Literal["HTML", "JSON", "PDF", "plain text"]
ACCEPT = "text/html, application/xhtml+xml, */*;q=0.8"
MOST_PDF_PAGES = 300
MOST_TAGS = 200_000  # the time to parse HTML grows with the square of its depth
_BINARY = re.compile(rb"[\x00-\x08\x0e-\x1a\x1c-\x1f]")  # as browsers tell it

# pypdf logs each flaw that it works around.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)


def format_of(reply: Download) -> Format:
    media_type = reply.headers.get("content-type", "").partition(";")[0].strip().lower()
    if reply.body[:1024].lstrip().startswith(b"%PDF-"):
        return "PDF"
    if "html" in media_type or not media_type:
        return "HTML"
    if media_type.endswith("json"):
        return "JSON"
    if media_type.startswith("text/") or media_type.endswith(("xml", "yaml")):
        return "plain text"
    # Servers give a file whose extension they do not know a type that says nothing, or one of their own.
    opening = reply.body[:1024].lstrip(b"\xef\xbb\xbf \t\r\n").lower()
    if not media_type.startswith(("image/", "audio/", "video/", "font/", "application/pdf")) and not _BINARY.search(
        opening
    ):
        if opening.startswith((b"<!doctype html", b"<html")):
            return "HTML"
        return "JSON" if urlsplit(reply.url).path.lower().endswith(".json") else "plain text"
    raise SourceError(
        f"The response (`{one_line(media_type, 80)}`) is not HTML, JSON, text or a valid PDF. Check the address."
    )


def decode(reply: Download, encoding: str | None = None) -> str:
    """As a browser does: by byte-order mark, header, then meta tag, and with Shift_JIS read as Windows writes it."""
    from w3lib.encoding import html_to_unicode

    charset = encoding or reply.charset
    return html_to_unicode(charset and f"charset={charset}", reply.body)[1]


def parse_html(html: str) -> LexborHTMLParser:
    if html.count("<") > MOST_TAGS:
        raise SourceError(f"The page is over the limit of {MOST_TAGS:,} tags. Watch a smaller page.")
    return parse(html)


def document_text(reply: Download, timeout: timedelta, encoding: str | None = None) -> str:
    match format_of(reply):
        case "PDF":
            return _pdf_text(reply.body, timeout)
        case "HTML":
            return main_text(parse_html(decode(reply, encoding)))
        case _:
            return tidy_lines(decode(reply, encoding).splitlines())


def _pdf_text(body: bytes, timeout: timedelta) -> str:
    import pypdf

    deadline, lines = time.monotonic() + timeout.total_seconds(), []

    def keep_time(*_: object) -> None:
        if time.monotonic() > deadline:
            raise SourceError(f"The PDF was not read within {timeout.total_seconds():g}s. Raise `timeout:`.")

    try:
        pages = pypdf.PdfReader(io.BytesIO(body)).pages
        if len(pages) > MOST_PDF_PAGES:
            raise SourceError(f"The PDF has {len(pages):,} pages, over the limit of {MOST_PDF_PAGES}.")
        for page in pages:
            lines += page.extract_text(visitor_operand_before=keep_time).splitlines()
            keep_time()
    except SourceError:
        raise
    except pypdf.errors.FileNotDecryptedError:
        raise SourceError("The PDF needs a password. Use a copy that has none.") from None
    except Exception as error:  # a damaged file raises built-in errors too
        raise SourceError(f"The PDF is damaged or cut off ({one_line(str(error), 100)}).") from None
    if not (text := tidy_lines(lines)):
        raise SourceError("The PDF holds no text; it may be a scan. Use a copy that has a text layer.")
    return text
