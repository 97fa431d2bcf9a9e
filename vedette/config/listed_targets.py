"""The targets of a source with `urls_from:`.

Working out 100,000 of them takes seconds, so the result is kept in an index, which counts for as long as all that
went into it stays the same.
"""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any

import orjson

from vedette.config.url_lists import BadList, parse_url_list, read_url_list
from vedette.core.secrets import Secrets
from vedette.core.text import digest
from vedette.sources.address_settings import AddressesConfig
from vedette.sources.settings import Target

_FORMAT = 2  # raise it when the same list gives other targets


class ListedTargets(Mapping[str, Target]):
    """By scope. The index is a line with its key, a line with the rows' digest, and then JSON."""

    def __init__(self, content: bytes, index: bytes, urls: list[str]) -> None:
        self.content = content
        self.index = index
        self._urls = urls
        # Of the rows, so saving the file in another way leaves it alone.
        self.digest = index[:200].split(b"\n")[1].decode()

    def __getitem__(self, scope: str) -> Target:
        address, *others = orjson.loads(self._entries[scope])
        if isinstance(address, int):
            address = self._urls[address]
        return Target(scope, scope if address is None else address, *others)

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    @cached_property
    def _entries(self) -> dict[str, str]:
        """Each stays text until it is asked for."""
        entries: dict[str, str] = orjson.loads(self.index.split(b"\n", 2)[2])
        return entries


# `up` and `worker` read the config again and again. By file and source: the key, and the targets or what is wrong.
_latest: dict[tuple[Path, Path], tuple[str, ListedTargets | str]] = {}


def listed_targets(path: Path, kept_index: Path, source: AddressesConfig, secrets: Secrets) -> ListedTargets:
    content = read_url_list(path)
    inputs = [hashlib.sha256(content).hexdigest(), source.type, source.urls, str(source.urls_from), secrets.digest]
    key = digest([_FORMAT, version("vedette"), *inputs])
    latest_key, found = _latest.get((path, kept_index), ("", ""))
    if latest_key != key:
        try:
            index = _kept(kept_index, key) or _index(key, content, source, secrets)
            found = ListedTargets(content, index, source.urls)
        except BadList as error:
            found = str(error)
        _latest[path, kept_index] = key, found
    if isinstance(found, str):
        raise BadList(found)
    return found


def _kept(path: Path, key: str) -> bytes | None:
    with suppress(OSError):
        index = path.read_bytes()
        if index.startswith(key.encode()) and index.endswith(b"}\n"):  # a power cut may have cut it short
            return index
    return None


def _index(key: str, content: bytes, source: AddressesConfig, secrets: Secrets) -> bytes:
    rows = parse_url_list(content, has_selectors=source.type == "page")
    # An address from `urls:` may hold a secret of the environment, so its place there stands for it.
    places = {url: place for place, url in enumerate(source.urls)}

    def entry(target: Target) -> list[Any]:
        address = places.get(target.address, None if target.address == target.scope else target.address)
        return [address, target.host, target.settings, target.problem]

    entries = {target.scope: orjson.dumps(entry(target)).decode() for target in source.targets_with(rows, secrets)}
    return b"\n".join([key.encode(), digest([_FORMAT, rows]).encode(), orjson.dumps(entries), b""])
