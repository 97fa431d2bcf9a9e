"""Makes, changes and removes briefings."""

from vedette.briefings.settings import BriefingConfig
from vedette.db.project import Project
from vedette.operations.audit_log import Actor
from vedette.operations.manage import limits
from vedette.operations.manage.cards import get_briefing
from vedette.operations.manage.destinations import destinations_for
from vedette.operations.manage.inputs import BriefingChange, NewBriefing, require_revision
from vedette.operations.manage.results import BriefingCard, Saved
from vedette.operations.manage.store import Edit, Settings, given, require_among
from vedette.operations.manage.stores import store_of
from vedette.operations.manage.wording import validated


def create_briefing(project: Project, actor: Actor, new: NewBriefing) -> Saved[BriefingCard]:
    with store_of(project, actor, new.model_dump()).editing() as edit:
        settings = given(_settings(edit, {"cron": new.cron} | new.model_dump(exclude={"name"})))
        wanted = validated(BriefingConfig, settings).model_dump()
        for name, other in edit.view.config.briefings.items():
            if new.name in (None, name) and other.model_dump() == wanted:
                return Saved(get_briefing(edit.view, actor, name), ["It is there already."], is_repeat=True)
        limits.require_room(edit, "briefings")
        name = edit.new_name("briefings", new.name, "briefing")
        edit.changes["briefings", name] = settings
        view = edit.commit(f"Added the briefing `{name}`.", {"briefings": name})
        return Saved(get_briefing(view, actor, name), edit.notes)


def change_briefing(project: Project, actor: Actor, name: str, change: BriefingChange) -> Saved[BriefingCard]:
    store = store_of(project, actor)
    with store.editing() as edit:
        card = get_briefing(edit.view, actor, name)
        store.check_texts(wanted := change.differences(card))
        if not (settings := _settings(edit, wanted)):
            return Saved(card, is_repeat=True)
        validated(BriefingConfig, given({"cron": card.cron} | settings))
        edit.set_keys("briefings", name, settings)
        view = edit.commit(f"Changed the briefing `{name}`: {', '.join(sorted(settings))}.", {"briefings": name})
        return Saved(get_briefing(view, actor, name), edit.notes)


def remove_briefing(project: Project, actor: Actor, name: str, revision: str | None = None) -> list[str]:
    with store_of(project, actor).editing() as edit:
        require_revision(get_briefing(edit.view, actor, name), revision)
        edit.changes["briefings", name] = None
        edit.commit(f"Removed the briefing `{name}`.")
        return edit.notes


def _settings(edit: Edit, fields: Settings) -> Settings:
    for watch in fields.get("watches", ()):
        require_among("watches", "watch", watch, edit.view.config.watches)
    return fields | {"notify": destinations_for(edit, fields["notify"])} if "notify" in fields else fields
