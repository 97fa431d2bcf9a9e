"""The engine's names for what members own. Each has a slash, which no name in a config can have."""

MEMBERS = "all members"  # the one name under which a stage does, and counts, all of their work
SHARED, PRIVATE = "web/", "own/"  # start the name of a source of theirs
RENDERED = "-rendered"  # and this ends that of one that needs a browser


def full_name(user: str, name: str) -> str:
    return f"{user}/{name}"


def is_members(name: str | None) -> bool:
    return "/" in (name or "")


def owner_of(name: str | None) -> str | None:
    """Of a watch, a destination or a briefing. None for the config's."""
    return (name or "").rpartition("/")[0] or None


def short_name(name: str) -> str:
    """As its owner knows it."""
    return name.rpartition("/")[2]


def counted_as(name: str) -> str:
    """In metrics, logs and Dagster, which thousands of names would swamp."""
    return MEMBERS if is_members(name) else name
