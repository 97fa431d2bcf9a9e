"""Refuses a name that is not among the known ones."""

from collections.abc import Collection

from vedette.core.errors import UsageError


def require_known(kind: str, name: str | None, known: Collection[str]) -> None:
    if name is not None and name not in known:
        from vedette.config.values import suggest  # it imports pydantic, which `--help` does without

        raise UsageError(f"There is no {kind} `{name[:100]}`. {suggest(name[:100], list(filter(None, known)))}")
