"""The language of templates and expressions: Jinja in a sandbox, with no clock, chance or files."""

import functools
from collections.abc import Callable, Collection, Mapping
from typing import Any

from jinja2 import StrictUndefined, TemplateSyntaxError, meta, nodes
from jinja2.sandbox import ImmutableSandboxedEnvironment

from vedette.config.values import suggest


class _Sandbox(ImmutableSandboxedEnvironment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        """A field named `items` or `values` is that field, and a missing one is not a method."""
        if not isinstance(obj, Mapping):
            return super().getattr(obj, attribute)
        return obj[attribute] if attribute in obj else self.undefined(f"there is no field `{attribute}`")


@functools.cache
def sandbox(escape: Callable[[Any], str] | None = None) -> ImmutableSandboxedEnvironment:
    """`escape` gets every value that a template prints."""
    environment = _Sandbox(undefined=StrictUndefined, finalize=escape, keep_trailing_newline=True)
    # A resumed step must come to the same input again.
    del environment.filters["random"], environment.globals["lipsum"]
    return environment


def fault_in(template: str, names: Collection[str], steps: Collection[str]) -> str | None:
    try:
        tree = sandbox().parse(template)
        unknown = meta.find_undeclared_variables(tree) - set(names)
    except TemplateSyntaxError as error:
        return f"not a valid template or expression ({str(error.message).rstrip('.')}, line {error.lineno})."
    if unknown:
        return f"there is no `{min(unknown)}`. {suggest(min(unknown), list(names))}"
    if unknown := _fields_of("steps", tree) - set(steps):
        return f"no earlier step is named `{min(unknown)}`. {suggest(min(unknown), list(steps))}"
    return None


def item_fields(template: str) -> set[str]:
    """The fields that it takes for granted: those with no `default` and no test such as `is defined`."""
    tree = sandbox().parse(template)
    guards = [each for each in tree.find_all(nodes.Filter) if each.name in ("default", "d")]
    guarded = {field for guard in (*guards, *tree.find_all(nodes.Test)) for field in _fields_of("item", guard)}
    return _fields_of("item", tree) - guarded


def argument_fields(template: str) -> set[str]:
    """What it takes from a tool's `args`."""
    try:
        return _fields_of("args", sandbox().parse(template))
    except TemplateSyntaxError:  # `fault_in` words this
        return set()


def _fields_of(name: str, tree: nodes.Node) -> set[str]:
    return {
        field.attr
        for field in tree.find_all(nodes.Getattr)
        if isinstance(field.node, nodes.Name) and field.node.name == name
    }
