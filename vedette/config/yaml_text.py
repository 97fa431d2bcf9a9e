"""One file of the config, as text and as YAML."""

import re
from collections.abc import Iterator
from copy import deepcopy
from functools import lru_cache
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, SequenceNode

from vedette.core.errors import UsageError

LARGEST_CONFIG = 2_000_000
_VARIABLE = re.compile(r"\$(\$?)\{(\w+)\}")
# Inside {...} and [...] YAML takes the braces of ${VAR} for its own, so they pass it as private characters.
HIDDEN_VARIABLE = re.compile("\\$(\\$?)\ue000(\\w+)\ue001")


def read_config_text(path: Path) -> str:
    try:
        if path.stat().st_size > LARGEST_CONFIG:
            raise UsageError(f"{path} is over the limit of 2 MB. Split it into several projects.")
        return path.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        raise UsageError(f"There is no {path}. Run `vedette init`, or name a file with --config.") from None
    except UnicodeDecodeError:
        raise UsageError(f"{path} is not UTF-8 text. Save it with the encoding UTF-8.") from None
    except OSError as error:
        raise UsageError(f"Cannot read {path}: {error.strerror}. Check the path and its permissions.") from None


def parse_yaml(text: str, name: str) -> Any:
    return deepcopy(_parsed(text, name))


@lru_cache(maxsize=64)  # `up`, the worker and the sensor look for an edit every few seconds
def _parsed(text: str, name: str) -> Any:
    remedy = "Indent with spaces, write each key once, and quote text that holds `: `, `#` or starts with `*`."
    try:
        return YAML(typ="safe", pure=True).load(_for_yaml(text)) or {}
    except MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        cause = str(error.problem).partition(" with value")[0]
        if "escape" in cause:
            remedy = "Put text that holds a backslash, such as a Windows path, in 'single quotes'."
        raise UsageError(f"{name}, line {line}: not valid YAML ({cause}). {remedy}") from None
    except (YAMLError, ValueError, TypeError, RecursionError) as error:
        cause = str(error).partition("\n")[0]
        raise UsageError(f"{name}: not valid YAML ({cause}). {remedy}") from None


def restore_variables(text: str) -> str:
    """Undoes what `parse_yaml` does to `${VAR}`."""
    return HIDDEN_VARIABLE.sub(r"$\1{\2}", text)


def outline(text: str) -> Node | None:
    """For `line_of`. The text must have passed `parse_yaml`."""
    node: Node | None = YAML(typ="safe", pure=True).compose(_for_yaml(text))
    return node


def events_in(text: str) -> Iterator[Any]:
    """Their marks are places in the text, which must have passed `parse_yaml`."""
    return iter(YAML(typ="safe", pure=True).parse(_for_yaml(text)))


def line_of(node: Node | None, key: str) -> int:
    """The line of a dotted key or, if that is not written, of the nearest key above it."""
    line = 0
    while key and isinstance(node, MappingNode | SequenceNode):
        if isinstance(node, MappingNode):
            below = {str(name.value): (name, value) for name, value in node.value}
        else:
            below = {str(index): (value, value) for index, value in enumerate(node.value)}
        # A name may have dots of its own, as a host's does.
        if not (step := max((name for name in below if f"{key}.".startswith(f"{name}.")), key=len, default="")):
            break
        (start, node), key = below[step], key[len(step) + 1 :]
        line = start.start_mark.line
    return line + 1


def _for_yaml(text: str) -> str:
    """Each character keeps its place."""
    text = text.replace("\u00a0", " ")  # a config copied from a web page has no-break spaces
    return _VARIABLE.sub("$\\1\ue000\\2\ue001", text)
