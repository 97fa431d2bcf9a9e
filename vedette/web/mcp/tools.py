"""The tools. Each docstring is what the assistant reads. Approving a workflow's step is left to people."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from vedette.core.errors import BadField, NotFound
from vedette.health.heartbeat import idle_notes
from vedette.operations import following, items
from vedette.operations.manage import cards, watches
from vedette.operations.manage import preview as previews
from vedette.operations.manage.inputs import NewWatch, WatchChange
from vedette.operations.manage.results import Saved, WatchCard
from vedette.web.callers import Caller
from vedette.web.mcp import inputs, results
from vedette.web.mcp.results import untrusted

_LISTED, _CHANGES, _VERSIONS = 50, 10, 3
_ON_THE_WEB = ("page", "feed", "rest", "github", "notion")


def preview(caller: Caller, given: inputs.Preview) -> results.Preview:
    """Read a web address as a watch would, without saving anything.

    Shows samples of what would be watched, the page's likely parts (for `select`), any feed that it offers, and how
    `where` and `condition` do on today's content. Use it before `watch` when unsure of the part or the rule.
    """
    return results.of_preview(previews.preview(caller.project, caller.actor, given))


def watch(caller: Caller, given: inputs.Watch) -> results.Saved:
    """Start watching a web page, feed, JSON list or GitHub repository. Use it for "tell me when…" or "keep an eye on…".

    Give `url`, and what matters as a `condition` in plain words. Vedette goes on checking after this conversation.
    What is there now never alerts; only later changes do. Alerts wait for the `alerts` tool and in the inbox, and are
    also sent to `notify`. The same call twice makes one watch. Pass `notes` on to the user.
    """
    new = NewWatch.of(given.model_dump(exclude_unset=True))
    return _saved(caller, watches.create_watch(caller.project, caller.actor, new))


def list_watches(caller: Caller, given: inputs.Listing) -> results.Watches:
    """List the user's watches with their ids, settings and health, and the destinations that `notify` can name."""
    found = cards.list_watches(caller.project, caller.actor, given.after, _LISTED + 1)
    following_id = found[_LISTED - 1].id if len(found) > _LISTED else None
    listed = [results.of_watch(card) for card in found[:_LISTED]]
    destinations = list(caller.project.config.destinations)
    return results.Watches(listed, destinations, following_id, notes=idle_notes(caller.project.whole))


def change_watch(caller: Caller, given: inputs.Change) -> results.Saved:
    """Change a watch, or resume it with `paused: false`.

    Give only the fields to change. An empty one goes back to its default. An edit alerts nobody about old items.
    """
    change = WatchChange.of(given.model_dump(exclude_unset=True, exclude={"watch"}))
    card = cards.get_watch(caller.project, caller.actor, given.watch)
    if card.type not in _ON_THE_WEB and set(change.notify) - set(card.notify):
        raise BadField("notify", "This watch reads the user's own data, so only a person can send it somewhere new.")
    return _saved(caller, watches.change_watch(caller.project, caller.actor, given.watch, change))


def stop_watch(caller: Caller, given: inputs.Stop) -> results.Saved:
    """Stop a watch: it is no longer checked and sends no alert. It stays listed as paused, and can be resumed."""
    if given.remove:
        notes = watches.remove_watch(caller.project, caller.actor, given.watch)
        return results.Saved(None, notes=[f"`{given.watch}` is removed.", *notes])
    saved = watches.change_watch(caller.project, caller.actor, given.watch, WatchChange(paused=True))
    return results.Saved(results.of_watch(saved.card))


def alerts(caller: Caller, given: inputs.Alerts) -> results.Alerts:
    """Get the alerts since last time, oldest first. Use it for "anything new?".

    Keep `next` and pass it as `after`. No alerts means that nothing happened only if `notes` is empty too.
    """
    project, trouble = caller.project, following.trouble(caller.project, given.watch)
    problems = untrusted(problems=results.problem_lines(trouble.problems))
    notes = [*idle_notes(project.whole), *_doubts(trouble)]
    if given.unsure:
        found = following.unsure(project, given.watch, given.limit)
        listed = list(map(results.of_alert, found))
        return results.Alerts(listed, None, trouble.unsure > len(found), problems, notes=notes)
    if given.after is None:
        page = following.latest(project, given.watch, given.limit + 1)
        notes += ["There are older alerts too. The inbox has all."] * (len(page.items) > given.limit)
    else:
        page = following.alerts(project, given.watch, given.after, given.limit)
    listed = list(map(results.of_alert, page.items[-given.limit :]))
    return results.Alerts(listed, page.next, page.has_more, problems, notes=notes)


def explain(caller: Caller, given: inputs.Explain) -> results.Story:
    """Say why an alert was sent, or why a change did not alert: the diff, the rule, the judge's reason and deliveries.

    Give `alert`, or `item`, or `watch`. For an item it tells the last three versions.
    """
    project, name, item, version = caller.project, given.watch, given.item, given.version
    notes = idle_notes(project.whole)
    if given.alert is not None:
        name, item, version = items.verdict_behind(project, given.alert)
    elif item is None:
        if name is None:
            raise BadField("alert", "Give `alert`, `item` or `watch`.")
        if not (found := items.list_items(project, name, given.search, None, 2)):
            raise NotFound(" ".join(["The watch has stored no such item yet.", *notes]))
        item = found[0].id
        notes += ["Several items fit, and this is the newest. `search` chooses another."] * (len(found) > 1)
    story = items.item_story(project, item, version)
    versions = [each for each in story.versions if version is None or each.version <= version]
    told = [results.of_version(each, name) for each in versions[-(1 if given.alert else _VERSIONS) :]]
    about = untrusted(title=story.title[:300], url=story.url[:300])
    return results.Story(item, story.latest_version, story.last_checked_at, told, about, notes=notes)


def what_changed(caller: Caller, given: inputs.Period) -> results.Changes:
    """Show the net change of a watch's items between two times, whether or not it alerted.

    Use it for "what changed since Monday?". Vedette knows only what it saw after the watch was made.
    """
    project, trouble = caller.project, following.trouble(caller.project, given.watch)
    found = items.changes_between(project, given.watch, given.since, given.until, given.after, _CHANGES + 1)
    return results.Changes(
        list(map(results.of_change, found[:_CHANGES])),
        found[_CHANGES - 1].id if len(found) > _CHANGES else None,
        untrusted(problems=results.problem_lines(trouble.problems)),
        notes=[*idle_notes(project.whole), *_doubts(trouble)],
    )


def feedback(caller: Caller, given: following.Feedback) -> results.Labelled:
    """Record the user's word on whether a change should alert. Use it only for what the user has said.

    Labels score a watch's condition, and decide a change that the judge was unsure of. To stop alerts of some kind,
    also reword the condition with `change_watch`.
    """
    done = following.give_feedback(caller.project, caller.actor, given)
    notes = ["It is now an alert."] * done.is_now_an_alert
    return results.Labelled(done.watch, done.item, done.version, done.mark, notes=notes)


def _saved(caller: Caller, saved: Saved[WatchCard]) -> results.Saved:
    shown = results.of_watch(saved.card)
    shown.untrusted |= untrusted(remarks=saved.notes)
    notes = ["The very same watch existed already."] * saved.is_repeat
    return results.Saved(shown, notes=notes + idle_notes(caller.project.whole))


def _doubts(trouble: following.Trouble) -> list[str]:
    notes = ["Something is failing or late, so changes may be missing: see `problems`."] * bool(trouble.problems)
    unsure = f"Changes that the judge could not tell: {trouble.unsure}. `alerts` with `unsure` lists them."
    return notes + [unsure] * bool(trouble.unsure)


@dataclass(frozen=True)
class Tool:
    call: Callable[[Caller, Any], results.Result]
    only_reads: bool = False
    may_overwrite: bool = False
    reaches_out: bool = False  # to an address that the assistant gives


TOOLS = {
    tool.call.__name__: tool
    for tool in (
        Tool(preview, only_reads=True, reaches_out=True),
        Tool(watch, reaches_out=True),
        Tool(list_watches, only_reads=True),
        Tool(change_watch, may_overwrite=True, reaches_out=True),
        Tool(stop_watch, may_overwrite=True),
        Tool(alerts, only_reads=True),
        Tool(explain, only_reads=True),
        Tool(what_changed, only_reads=True),
        Tool(feedback),
    )
}
