"""What a webhook event of Notion's tells, which is little more than a page's id."""

from typing import Any

from vedette.sources.notion.settings import NotionConfig, notion_id


def page_of_event(payload: Any, config: NotionConfig) -> str | None:
    """The page that the event is about, unless the event shows that it belongs elsewhere."""
    entity, parent = _part(payload, "entity"), _part(_part(payload, "data"), "parent")
    if entity.get("type") != "page":
        return None
    kind = "database" if config.database else "data_source"
    named = parent.get(f"{kind}_id") or (parent.get("id") if parent.get("type") == kind else None)
    is_in_a_database = parent.get("type") in (None, "database", "data_source")
    if not is_in_a_database or (named and _id(named) != (config.database or config.data_source)):
        return None
    return _id(entity.get("id"))


def _part(payload: Any, name: str) -> dict[str, Any]:
    part = payload.get(name) if isinstance(payload, dict) else None
    return part if isinstance(part, dict) else {}


def _id(value: Any) -> str | None:
    return notion_id(value) if isinstance(value, str) and value.replace("-", "").isalnum() else None
