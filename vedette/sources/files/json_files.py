"""Reads JSON and JSON Lines, one record at a time."""

import codecs
import functools
import itertools
import json
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import ijson

from vedette.core.text import field_name, one_line
from vedette.sources.base import SourceError
from vedette.sources.files.rows import BadRow, FileRow, Layout, UnreadRow
from vedette.sources.files.settings import FilesConfig

_DEEPEST = 50
_decode = json.JSONDecoder(parse_float=Decimal, parse_constant=str).decode
_NESTING: frozenset[type] = frozenset([dict, list])
_name_of = functools.lru_cache(maxsize=4096)(field_name)


def read_json_lines(path: Path, config: FilesConfig) -> Iterator[UnreadRow | BadRow]:
    with path.open(encoding=config.encoding) as file:
        lines = enumerate(file, start=1)
        first = next((each for each in lines if not each[1].isspace()), None)
        if first is None:
            raise SourceError("the file is empty. Export it again, or remove it.")
        if first[1].lstrip().startswith("[") or first[1].strip() == "{":
            raise SourceError("this is not one object on each line. If it is one JSON document, name it .json.")
        for number, line in itertools.chain([first], lines):
            if not line.isspace():
                yield UnreadRow(f"line {number}", line.encode(), line, _parsed_row)


def _parsed_row(place: str, line: str) -> FileRow | BadRow:
    try:
        return _row(place, _decode(line))
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", error)
        return BadRow(place, f"it is not valid JSON ({cause}). Write one object on each line.")


def read_json(path: Path, config: FilesConfig) -> Iterator[UnreadRow | BadRow]:
    prefix = _records_prefix(path, config)
    with _json_stream(path, config) as stream:
        for number, value in enumerate(ijson.items(stream, prefix), start=1):
            row = _row(f"record {number}", value)
            yield (
                row
                if isinstance(row, BadRow)
                else UnreadRow(row.place, repr(value).encode(), row, lambda _, read: read)
            )


@contextmanager
def _json_stream(path: Path, config: FilesConfig) -> Iterator[Any]:
    with path.open("rb") as file:
        try:
            # Only `read` recodes, and ijson would prefer `readinto`.
            yield SimpleNamespace(read=codecs.EncodedFile(file, "utf-8", config.encoding).read)
        except ijson.JSONError as error:
            cause = one_line(str(error).replace("(right here) ------^", ""), 160)
            raise SourceError(
                f"not valid JSON ({cause}). Mend it, or name it .jsonl if each line is a record."
            ) from None


def _records_prefix(path: Path, config: FilesConfig) -> str:
    """Where the records are, in ijson's notation: a top-level list, a list inside an object, or the object."""
    lists: set[str] = set()
    keyed: set[str] = set()
    tells_of_error = False
    with _json_stream(path, config) as stream:
        for prefix, event, value in ijson.parse(stream):
            if event == "start_array" and prefix == (config.records or ""):
                return f"{prefix}.item".lstrip(".")
            if prefix.count(".") > _DEEPEST:
                raise SourceError(f"the JSON is nested more than {_DEEPEST} deep. Flatten it.")
            if event == "start_array" and ".item." not in f"{prefix}.":
                lists.add(prefix)
            elif event == "map_key" and _name_of(value) == config.key[0]:
                keyed.add(prefix)
            elif event == "map_key" and not prefix and _name_of(value) in ("error", "errors"):
                tells_of_error = True

    found = sorted(name for name in lists if f"{name}.item" in keyed)
    if tells_of_error and not keyed:
        raise SourceError("it has an `error` key and no records. Export it again, or name their list in `records:`.")
    if config.records is None:
        if "" in keyed and not found:
            return ""
        if "" not in keyed and len(found or lists) == 1:
            return f"{(found or list(lists))[0]}.item"
    if not lists:
        raise SourceError(f"it has no list of records with the key `{config.key[0]}`. Write [{{...}}, {{...}}].")
    raise SourceError(
        f"it is not clear which list holds the records with the key `{config.key[0]}`. "
        f"Check `key:`, and set `records:` to one of: {', '.join(found or sorted(lists))}."
    )


def _row(place: str, value: Any) -> FileRow | BadRow:
    if not isinstance(value, dict):
        return BadRow(place, "it is not a JSON object. Write each record as {...}.")
    if not _NESTING.isdisjoint(map(type, value.values())) and _is_too_deep(value, _DEEPEST):
        return BadRow(place, f"it is nested more than {_DEEPEST} deep. Flatten it.")
    if not (layout := _layout_of(tuple(value))):
        return BadRow(place, "two of its keys differ only in letter case or punctuation. Rename one.")
    return FileRow(place, layout, value.values())


@functools.lru_cache(maxsize=256)
def _layout_of(keys: tuple[str, ...]) -> Layout | None:
    names = tuple(map(_name_of, keys))
    return Layout(names) if len(set(names)) == len(names) else None


def _is_too_deep(value: Any, levels: int) -> bool:
    inner = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_too_deep(each, levels - 1) for each in inner if type(each) in _NESTING)
