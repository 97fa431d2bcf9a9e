"""JSON as lines of text, which do not depend on how it was laid out."""

import json
from collections.abc import Iterator
from typing import Any

from vedette.sources.base import SourceError
from vedette.sources.html import tidy_lines


def parse_json(text: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError):
        raise SourceError(
            "What was read is not JSON; it may be an error or login page. Check the address, `select:` and `path:`."
        ) from None


def at_path(data: Any, path: str) -> Any:
    import jmespath

    try:
        return jmespath.search(path, data)
    except ValueError as error:
        raise SourceError(f"`{path}` does not fit the data ({str(error)[:200]}). Correct `path:`.") from None


def json_text(data: Any, ignore_order: bool = False) -> str:
    return tidy_lines(_lines(_in_order(data) if ignore_order else data, ""))


def _lines(data: Any, path: str) -> Iterator[str]:
    """An element of a list stays on one line, so that a diff shows whose value changed."""
    if isinstance(data, dict) and data:
        for key in sorted(data):
            yield from _lines(data[key], f"{path}.{key}" if path else key)
        return
    for value in data if isinstance(data, list) and data else [data]:
        shown = value if isinstance(value, str) else _compact(value)
        yield f"{path}: {shown}" if path else shown


def _in_order(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _in_order(value) for key, value in data.items()}
    return sorted(map(_in_order, data), key=_compact) if isinstance(data, list) else data


def _compact(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False, sort_keys=True)


def sound_json(texts: list[str]) -> list[Any]:
    """Of a page's blocks. A broken one fails the poll only if there is no other."""
    found, errors = [], []
    for text in texts:
        try:
            found.append(parse_json(text))
        except SourceError as error:
            errors.append(error)
    if errors and not found:
        raise errors[0]
    return found
