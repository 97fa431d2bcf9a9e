"""What a payload says to a person, as plain text. Each channel escapes and trims it in its own way."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import groupby
from urllib.parse import quote

from vedette.core.text import one_line, plural
from vedette.destinations.base import Attempt, Payload

RECAP = "recap"  # the kind of payload that lists sends in doubt. It is never stored
STORY = "In the inbox:"  # before a message's `story_url`
_CONTROLS = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_LONGEST_LABEL = 150
_LONGEST_EXCERPT = 400
_MOST_NAMES = 5
_LONGEST_URL = 2000
_RESUME = "`vedette resume NAME` lets it go on."
_PAGES = {"alert": "/sent/{id}", "summary": "/", "notice": "/watches"}  # of the inbox, by the kind of payload
_VERBS = {"created": "New", "updated": "Changed", "deleted": "Deleted"}
_MOST_URGENT_FIRST = ["high", "medium", "low"]


@dataclass(frozen=True)
class Point:
    """One entry of a list."""

    text: str
    url: str = ""
    note: str = ""
    is_cited: bool = False  # it backs the statement above it


@dataclass(frozen=True)
class Message:
    subject: str  # what changed, on one line
    reason: str  # why it matters
    url: str = ""  # where to look: http or https, with no space, quote or bracket left in it
    excerpt: str = ""
    diff: str = ""  # lines that start with - or +, or with # for a heading
    points: Sequence[Point] = ()  # a channel that cannot hold them all ends with `and_more`
    criteria: str = ""  # what the watch asked for
    footer: str = ""
    story_url: str = ""  # in the inbox, written as `url` is
    is_verbatim: bool = False  # the reason is a workflow's own text, which a person may have approved

    @property
    def reason_lines(self) -> list[str]:
        text = without_controls(self.reason)
        return text.strip("\n").split("\n") if self.is_verbatim else [one_line(text)]


def without_controls(text: str) -> str:
    """Unlike `clean_text`, it leaves every space and joiner as it is."""
    return _CONTROLS.sub("", "\n".join(text.splitlines()))


def and_more(count: int) -> str:
    return f"And {count:,} more. `vedette alerts` and `vedette status` list them all."


def message_of(payload: Payload, attempt: Attempt | None = None) -> Message:
    """With the `attempt`, it links to the inbox, and names no command to a member."""
    message, kind = _message(payload), payload.get("kind", "alert")
    if attempt and attempt.inbox and kind in _PAGES:
        message = replace(message, story_url=_safe_link(attempt.inbox + _PAGES[kind].format(id=payload["id"])))
    if attempt and attempt.is_for_member:
        reason = "You can resume it in the inbox." if message.reason == _RESUME else message.reason
        return replace(message, reason=reason, footer=message.footer.rpartition("More: vedette ")[0].strip())
    return message


def _message(payload: Payload) -> Message:
    match payload.get("kind", "alert"):
        case "summary":
            return _summary(payload["items"])
        case "notice":
            return _notice(payload["broken"], payload["recovered"], payload.get("stopped", []))
        case "message":
            footer = f"More: vedette runs show {payload['run'][:12]}"
            subject = one_line(payload["subject"], _LONGEST_LABEL)
            url = _safe_link(payload["object"]["url"])
            return Message(subject, payload["text"], url, footer=footer, is_verbatim=True)
        case "briefing":
            return _briefing(payload)
        case "recap":
            return _recap(payload)
        case "test":
            return Message("A test from Vedette", payload["verdict"]["reason"])
        case _:
            return _alert(payload)


def entries_of(payload: Payload) -> list[Point]:
    """What a recap says of a send. `forget` does not change how many there are."""
    match payload["kind"]:
        case "summary":
            return [_recapped(alert) for alert in _most_urgent_first(payload["items"])]
        case "briefing":
            message = _briefing(payload)
            return [Point(f"{message.subject}. {message.reason}".strip()), *map(_recapped, payload["items"])]
        case "notice":
            # The note is the news, so it goes where a short recap keeps it.
            said = (f"{point.text}. {point.note}".strip() for point in message_of(payload).points)
            return [Point(f"Notice: {text}") for text in said] or [Point("A notice")]
        case _:
            return [_recapped(payload)]


def _recapped(alert: Payload) -> Point:
    point = _listed(alert)
    # Without a link, the reader needs the name that `vedette explain` takes.
    name = f"{alert['source']}:{one_line(alert['object']['id'], 80)}"
    return point if point.url else replace(point, text=f"{point.text} ({name})")


def _recap(recap: Payload) -> Message:
    points = [Point(**entry) for entry in recap["entries"]]
    if recap.get("is_terse"):  # for a service with no room for a list
        return Message("This may not have arrived", points[0].text, points[0].url)
    return Message(
        subject=f"Vedette: {plural(len(points), 'alert')} may not have arrived",
        reason="Sending was not confirmed, so you may have seen some of these already."
        + " More follow." * recap["has_more"],
        points=points,
    )


def _alert(alert: Payload) -> Message:
    verdict = alert["verdict"]
    excerpt = verdict["evidence"] or ("" if alert["diff"] else alert["item"]["body"])
    name = alert["id"][:12]
    footer = f"Urgency {verdict['urgency']}, from {alert['source']}. More: vedette explain {name}"
    if alert["diff"]:  # any channel may shorten it
        footer += f". Whole change: vedette show {name} --against previous"
    elif len(alert["item"]["body"]) > _LONGEST_EXCERPT:
        footer += f". Whole text: vedette show {name}" + " --at previous" * (alert["change"] == "deleted")
    return Message(
        subject=_headline(alert),
        reason=verdict["reason"],
        url=_safe_link(alert["object"]["url"]),
        excerpt=one_line(excerpt, _LONGEST_EXCERPT),
        diff=alert.get("headed_diff") or alert["diff"] or "",
        criteria=_criteria(alert.get("criteria") or {}),
        footer=footer,
    )


def _criteria(criteria: Payload) -> str:
    name = "condition" if criteria.get("condition") else "rule"
    return f"{name.capitalize()}: {one_line(criteria[name], _LONGEST_EXCERPT)}" if criteria.get(name) else ""


def _summary(alerts: list[Payload]) -> Message:
    watches = Counter(alert["watch"] for alert in alerts)
    return Message(
        subject=one_line(f"{len(alerts):,} matches in {', '.join(watches)}", _LONGEST_LABEL),
        reason="They came faster than this destination's rate, so they are in one message, the most urgent first.",
        points=[_listed(alert) for alert in _most_urgent_first(alerts)],
    )


def _most_urgent_first(alerts: list[Payload]) -> list[Payload]:
    return sorted(alerts, key=lambda alert: _MOST_URGENT_FIRST.index(alert["verdict"]["urgency"]))


def _listed(alert: Payload) -> Point:
    return Point(_headline(alert), _safe_link(alert["object"]["url"]), one_line(alert["verdict"]["reason"]))


def _notice(broken: list[Payload], recovered: list[Payload], stopped: list[Payload]) -> Message:
    points = [Point(f"Broken: {each['label']}", note=each["message"]) for each in broken]
    points += [Point(f"Stopped: {each['label']}", note=each["message"]) for each in stopped]
    points += [Point(f"Recovered: {each['label']}") for each in recovered]
    counts = f"{plural(len(broken), 'new problem')}, {len(recovered):,} recovered"
    counts += f", {len(stopped):,} stopped" * bool(stopped)
    reason = _RESUME if stopped else "There is nothing to do."
    return Message(
        subject=one_line(f"Vedette: {points[0].text if len(points) == 1 else counts}", _LONGEST_LABEL),
        reason="Until it is mended, changes may go unnoticed or unsent." if broken else reason,
        points=points,
        footer="More: vedette status",
    )


def _briefing(edition: Payload) -> Message:
    opening = {statement["items"][0]: statement["text"] for statement in edition["statements"]}
    cited = {each for statement in edition["statements"] for each in statement["items"]}
    points = [Point(line) for line in trend_lines(edition)] if edition["part"] == 1 else []
    for item in edition["items"]:
        points += [Point(opening[item["id"]])] if item["id"] in opening else []
        points.append(_briefed(item, is_cited=item["id"] in cited))
    count = {0: "nothing new", 1: "1 match"}.get(edition["matches"], f"{edition['matches']:,} matches")
    part = f" (part {edition['part']} of {edition['parts']})" * (edition["parts"] > 1)
    when = f"{datetime.fromisoformat(edition['as_of']):%a %-d %b %H:%M}"
    return Message(
        subject=f"{one_line(edition['title'], 80)}, {when}: {count}{part}",
        reason=_caveats(edition) if edition["part"] == 1 else "",
        points=points,
    )


def trend_lines(edition: Payload) -> list[str]:
    """The model's trend, and the counts behind it. Without instructions, counts appear only to back a trend."""
    counts, trend = edition.get("counts"), edition.get("trend")
    if not counts or (counts["asked_for"] is None and not trend):
        return []
    total = counts["total"]
    compared = f"against {total['before']:,} in the period before." if total["before"] is not None else ""
    ending = compared or f"not compared with the period before: {counts['not_compared']}"
    lines = [trend, f"{total['now']:,} {'match' if total['now'] == 1 else 'matches'} in {counts['length']}, {ending}"]
    for by, groups in groupby(counts["groups"], lambda count: count["by"]):
        if by in (counts["asked_for"] or []):
            lines.append(f"By {by}: {', '.join(map(_group, groups))}.")
    if total["now"] > edition["matches"]:
        lines.append("The counts include matches that were told earlier or never alerted, such as imported ones.")
    return list(filter(None, lines))


def _group(count: Payload) -> str:
    return f"{count['value']} {count['now']:,}" + ("" if count["before"] is None else f" ({count['before']:,} before)")


def _briefed(item: Payload, *, is_cited: bool) -> Point:
    verdict, url = item["verdict"], _safe_link(item["object"]["url"])
    verb = "" if item["change"] == "created" else f"{_VERBS[item['change']]}: "
    # Without a link, the reader needs the name that `vedette explain` takes.
    origin = item["source"] if url else f"{item['source']}:{one_line(item['object']['id'], 80)}"
    facts = f"{item['watch']}, {verdict['urgency']} urgency, from {origin}"
    adds_nothing = verdict["reason"] == f'title is "{item["label"]}".'  # from a rule on the title alone
    note = facts if is_cited or adds_nothing else f"{one_line(verdict['reason'], 200)} ({facts})"
    return Point(verb + one_line(item["label"], _LONGEST_LABEL), url, note, is_cited)


def _caveats(edition: Payload) -> str:
    def listed(names: Sequence[str]) -> str:
        return ", ".join(names[:_MOST_NAMES]) + f" and {len(names) - _MOST_NAMES:,} more" * (len(names) > _MOST_NAMES)

    failing, stopped, unjudged = edition["failing_sources"], edition["stopped"], edition["unjudged"]
    gaps = [
        unjudged and f"{plural(unjudged, 'change')} still unjudged.",
        edition.get("unsure") and f"The judge is unsure of {plural(edition['unsure'], 'change')}.",
        failing and f"Failing sources: {listed(failing)}.",
        stopped and f"Stopped: {listed(stopped)}.",
        edition.get("problems") and f"Problems: {listed(edition['problems'])}.",
        *(
            f"It leaves out {count:,} {'match' if count == 1 else 'matches'} of {watch}, which has left the config. "
            f"If that watch was renamed, add `renamed_from: {watch}`."
            for watch, count in list(edition.get("left_out", {}).items())[:_MOST_NAMES]
        ),
    ]
    said = " ".join(filter(None, gaps))
    health = f"This may be incomplete. {said}" if said else "No source is failing, and nothing is unjudged."
    return health + " The model's summary failed, so matches are listed as they are." * bool(edition["model_failed"])


def _headline(alert: Payload) -> str:
    return f"[{alert['watch']}] {_VERBS[alert['change']]}: {one_line(alert['label'], _LONGEST_LABEL)}"


def _safe_link(url: str) -> str:
    link = quote(url, safe="/:?#@!$&+,;=%~")
    return link if link.lower().startswith(("http://", "https://")) and len(link) <= _LONGEST_URL else ""
