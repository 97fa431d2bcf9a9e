"""A saved document, in place of what an address would answer."""

from pathlib import Path
from urllib.parse import urlsplit

from vedette.config.values import without_credentials
from vedette.sources.web.download import Download

_TYPES = {
    ".html": "text/html",
    ".htm": "text/html",
    ".json": "application/json",
    **dict.fromkeys([".txt", ".md", ".csv", ".tsv", ".xml", ".yaml", ".yml"], "text/plain"),
}


def saved_reply(path: Path, address: str) -> Download:
    """Its headers are lost, so its type comes from its name or the address, and its charset from its content."""
    kinds = (_TYPES.get(Path(name).suffix.lower()) for name in (path.name, urlsplit(address).path))
    headers = {"content-type": next(filter(None, kinds), "")}
    return Download(200, without_credentials(address), headers, path.read_bytes(), None, None, has_moved=False)
