"""A saved document, in place of what an address would answer."""

from pathlib import Path
from urllib.parse import urldefrag, urljoin, urlsplit

from vedette.config.values import without_credentials
from vedette.sources.base import SourceError
from vedette.sources.web.download import Download
from vedette.sources.web.refresh import refresh_target

_TYPES = {
    ".html": "text/html",
    ".htm": "text/html",
    ".json": "application/json",
    **dict.fromkeys([".txt", ".md", ".csv", ".tsv", ".xml", ".yaml", ".yml"], "text/plain"),
}


def saved_reply(path: Path, address: str) -> Download:
    """Its headers are lost, so its type comes from its name or the address, and its charset from its content."""
    kinds = (_TYPES.get(Path(name).suffix.lower()) for name in (path.name, urlsplit(address).path))
    kind, body, url = next(filter(None, kinds), ""), path.read_bytes(), without_credentials(address)
    if (target := refresh_target(body, kind or "text/html")) and urldefrag(urljoin(url, target)).url != url:
        raise SourceError("It only redirects to another page. Replace it with that page, or remove it.")
    return Download(200, url, {"content-type": kind}, body, _charset(body), None, has_moved=False)


def _charset(body: bytes) -> str | None:
    """Archives save a page as UTF-8, whatever its `meta` says. Other encodings hardly ever pass for that."""
    try:
        return None if body.decode().isascii() else "utf-8"
    except UnicodeDecodeError:
        return None
