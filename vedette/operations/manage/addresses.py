"""Web addresses as people type them."""

import re
from pathlib import Path
from urllib.parse import urlsplit

from vedette.config.values import is_loopback, web_url
from vedette.core.errors import BadField

_BARE = re.compile(r"(?P<host>localhost|\d+(\.\d+){3}|([\w-]+\.)+(?P<ending>[^\W\d_]{2,}))(:\d+)?([/?#].*)?")
_OF_FILES = {"csv", "tsv", "txt", "json", "jsonl", "ndjson", "xls", "xlsx", "xlsm", "ods", "parquet", "gz", "zip"}


def web_address(text: str) -> str | None:
    """With its scheme, or None if it is no address, but perhaps a path."""
    if "://" not in text:
        if not (bare := _BARE.fullmatch(text)) or (bare["ending"] or "").lower() in _OF_FILES:
            return None
        text = f"{'http' if is_loopback(bare['host']) else 'https'}://{text}"
    try:
        return web_url(text)
    except ValueError:
        raise not_an_address() from None


def not_an_address() -> BadField:
    return BadField("url", "That is not a web address. Write it in full, such as https://example.com/path.")


def name_for(address: str) -> str:
    if is_web := "://" in address:
        words = (urlsplit(address).hostname or "").removeprefix("www.")
        if words == "github.com":
            words = " ".join(urlsplit(address).path.split("/")[2:5]) or words
    else:
        words = (re.sub(r"\W", "", Path(address).stem) and Path(address).stem) or Path(address).parent.name
    name = re.sub("[^a-z0-9]+", "_", words.lower()).strip("_")[:50]
    return name if name[:1].isalpha() else "site" if is_web else "files"
