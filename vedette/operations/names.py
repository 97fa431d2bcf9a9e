"""Refuses a name that is not among the known ones."""

from collections.abc import Collection

from vedette.core.errors import NotFound


def require_known(kind: str, name: str | None, known: Collection[str]) -> None:
    if name is not None and name not in known:
        from vedette.config.values import suggest  # it imports pydantic, which `--help` does without

        raise NotFound(f"There is no {kind} `{name[:100]}`. {suggest(name[:100], list(filter(None, known)))}")
