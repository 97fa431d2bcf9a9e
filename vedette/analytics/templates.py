"""Tells whether a user's dbt files always compile to the same SQL, whatever the data, the time and the environment."""

import re
from collections.abc import Iterable
from pathlib import Path

from jinja2 import Environment, TemplateSyntaxError, meta, nodes

_CONSTANT_NAMES = {"ref", "source", "config", "doc", "var", "return", "this", "utc_day"}
_TEST_TAG = re.compile(r"({%[-+]?\s*)(end)?test\b(\s*)")  # a generic test is a macro named test_NAME


def are_constant(paths: Iterable[Path]) -> bool:
    """It errs towards no, which only costs time."""
    jinja = Environment(extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"])
    used: set[str] = set()
    defined: set[str] = set()
    for path in paths:
        if path.suffix == ".md":
            continue
        text = _TEST_TAG.sub(_as_macro, path.read_text("utf-8", errors="replace"))
        # A test's arguments may call env_var without braces.
        if path.suffix in (".py", ".csv") or "env_var" in text:
            return False
        try:
            template = jinja.parse(text)
            used |= meta.find_undeclared_variables(template)
        except TemplateSyntaxError:
            return False
        defined |= {macro.name for macro in template.find_all(nodes.Macro)}
    return used <= _CONSTANT_NAMES | defined


def _as_macro(tag: re.Match[str]) -> str:
    return f"{tag[1]}endmacro{tag[3]}" if tag[2] else f"{tag[1]}macro test_"
