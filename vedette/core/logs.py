"""JSON logs: one line for each task, and the usual messages with the fields of the task that they arose in."""

import functools
import json
import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

from vedette.core.secrets import Secrets, within_data

FORMAT_VARIABLE = "VEDETTE_LOG_FORMAT"
_LONGEST_CURSOR = 2000
# Events pass through no logger: Dagster would store each, and it reconfigures those of its processes.
_handlers: list[logging.Handler] = []
_task: ContextVar[dict[str, Any] | None] = ContextVar("task", default=None)
_secrets = Secrets()


def is_on() -> bool:
    return bool(_handlers)


def hide(secrets: Secrets) -> None:
    """Those of earlier configs stay hidden, since work may still be going on under one."""
    _secrets.include(secrets)


@contextmanager
def task(fields: dict[str, Any]) -> Iterator[None]:
    before = _task.set(fields)
    try:
        yield
    finally:
        _task.reset(before)


def note(**fields: Any) -> None:
    """Adds to the line of this thread's task."""
    if (noted := _task.get()) is not None:
        noted.update(fields)


def event(message: str, **fields: Any) -> None:
    """A line that only JSON logs have."""
    for handler in _handlers:
        level = "WARNING" if ((_task.get() or {}) | fields).get("error") else "INFO"
        handler.handle(logging.makeLogRecord({"levelname": level, "msg": message, "fields": fields}))


@contextmanager
def events_to(handler: logging.Handler) -> Iterator[None]:
    _handlers.append(handler)
    try:
        yield
    finally:
        _handlers.remove(handler)


@functools.cache
def json_formatter() -> logging.Formatter:
    """structlog is slow to import, and its global settings belong to Dagster, so only its formatter is used."""
    from structlog import processors, stdlib

    return stdlib.ProcessorFormatter(
        processors=[processors.format_exc_info, _line, processors.JSONRenderer(default=str)]
    )


def _line(_logger: object, level: str, entry: Mapping[str, Any]) -> dict[str, Any]:
    record = entry["_record"]
    line = {
        "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
        "level": level,
        "message": entry["event"].strip(),
        **(_task.get() or {}),
        **getattr(record, "fields", {}),
    }
    line["error"] = entry.get("exception") or line.get("error")
    # Before any escaping or cutting, after which a secret would not be found.
    line = {name: within_data(value, _secrets.redact, keys=True) for name, value in line.items() if value is not None}
    # As text, since each source has keys of its own, and a log store makes a column of every key.
    for name in line.keys() & {"cursor_before", "cursor_after"}:
        line[name] = json.dumps(line[name], ensure_ascii=False)[:_LONGEST_CURSOR]
    return line
