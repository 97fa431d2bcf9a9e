"""Puts what the config's checks and the engine say into words for someone who has neither the config nor a shell."""

import re
from datetime import timedelta
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from vedette.config.values import remedy_for
from vedette.core.errors import BadField
from vedette.core.problem import NOTHING_RUNS, without_commands

# The fields of the inputs that a key of the config is made from, where their names differ.
_FIELDS = {"urls": "url", "repo": "url", "database": "url", "path": "url", "from": "sender", "headers": "token"}
_IN_WORDS = {
    "url": "the address",
    "select": "the selector",
    "key": "the key",
    "records": "the path of the list",
    "every": "the interval",
    "where": "the rule",
    "condition": "the condition",
    "title": "the title",
    "host": "the server",
    "port": "the port",
    "tls": "the encryption",
    "username": "the user name",
    "password": "the password",
    "from": "the sender",
    "to": "the recipients",
}
_REASONS = {"missing": "This is required.", "string_type": "Give text.", "int_parsing": "Give a whole number."}
_UNITS = [("d", 86400), ("h", 3600), ("m", 60)]
_KEY = re.compile(r"`([a-z_]+):(?: ([^`]*))?`")
_OTHER_KEY = re.compile(r",? (?:and|or) (?:use )?`[a-z_]+:`[^.;]*")
_FOR_OPERATORS = re.compile(r"`vedette |(?<![\w-])--[a-z]|\bYAML\b")
_SENTENCE_END = re.compile(r"(?<=[.?])\s+(?=[A-Z`])")
_REMEDY = re.compile(
    r"(?i)(?:^|[,;] (?:or |and )?)(?:add|check|correct|give|list|log in|lower|name|narrow|put|raise|remove|set|use)\b"
    r"|^`[a-z_]+: [^`]*` would"
)
# Where leaving words out would leave nonsense.
_REWORDED = {
    re.escape(NOTHING_RUNS): "Vedette may not be running. Tell whoever runs it.",
    r"(?:is no longer in|has left) the config": "was removed",
    r"Put it back, name it [^.]*?, or ": "To clear this, ",
    r",? (?:and by|except when) `vedette run[^`]*`(?: is started)?": "",
    r", or raise the model's `concurrency`": "",
    r"`render: true` needs .*": "The page needs a browser, and this server has none. Tell whoever runs it.",
}


def plain(message: str) -> str:
    """A remedy that needs a key which no input has, or a command, is left out. A cause always stays."""
    for pattern, words in _REWORDED.items():
        message = re.sub(pattern, words, message)
    worded = _KEY.sub(
        lambda found: _IN_WORDS.get(found[1], found[0]) if not found[2] else found[0], without_commands(message)
    )
    cause, *others = _SENTENCE_END.split(_OTHER_KEY.sub("", worded))
    kept = [
        each for each in others if not (_FOR_OPERATORS.search(each) or (_KEY.search(each) and _REMEDY.search(each)))
    ]
    said = [cause.partition("; `vedette")[0], *kept]
    said = [_KEY.sub(lambda found: found[1].replace("_", " "), each) for each in said]
    return " ".join([said[0], *(f"{each[0].upper()}{each[1:]}" for each in said[1:])])


def bad_field(error: ValidationError) -> BadField:
    """The first mistake, without its value, which may be a secret."""
    return wrong_field(error.errors(include_input=False)[0])


def wrong_field(first: ErrorDetails) -> BadField:
    steps = [*first["loc"], first["ctx"]["key"]] if first["type"] == "mistake" else first["loc"]
    if first["type"] == "extra_forbidden":
        return BadField(".".join(map(str, steps))[:100], "There is no such field.")
    return refusal([*map(str, steps)], _REASONS.get(first["type"]) or remedy_for(first))


def refusal(steps: list[str], reason: str) -> BadField:
    """Of the value at this path below an entry of the config."""
    names = [step for step in steps if not step.isdecimal()] or ["url"]
    said = re.sub("^[Nn]ot ", "that is not ", plain(reason)).removesuffix(".")
    return BadField(_FIELDS.get(names[0], ".".join(names[:2])), f"{said[0].upper()}{said[1:]}.")


def validated(kind: Any, settings: Any) -> Any:
    """As the config would read them, if it filled in no variables."""
    try:
        return _adapter(kind).validate_python(settings, context={"folder": Path()})
    except ValidationError as error:
        raise bad_field(error) from None


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def duration_text(span: timedelta) -> str:
    """As it can be typed."""
    seconds = span.total_seconds()
    unit, size = next((each for each in _UNITS if seconds % each[1] == 0), ("s", 1))
    return f"{seconds / size:f}".rstrip("0").removesuffix(".") + unit
