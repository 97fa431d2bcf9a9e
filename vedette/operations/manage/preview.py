"""Shows what a watch of an address would read, and what its rule and condition make of that. It saves nothing."""

from dataclasses import replace
from typing import Any

from vedette.config.address_credentials import shown_address
from vedette.config.watches import Examples
from vedette.core.domain import Change, Item
from vedette.core.secrets import Secrets
from vedette.core.text import one_line
from vedette.db.project import Project
from vedette.evaluators.judge.base import Brief, CannotJudge
from vedette.evaluators.judge.judges import open_judge
from vedette.evaluators.llm.budgets import OverBudget
from vedette.evaluators.llm.calls import Asker, answer_once
from vedette.formats.diff import show_value
from vedette.operations.audit_log import Actor
from vedette.operations.check.sources import RuleCount
from vedette.operations.manage.inputs import Address
from vedette.operations.manage.limits import count_reading
from vedette.operations.manage.reading import Reading, choose, read, rule_count
from vedette.operations.manage.results import Preview, Sample
from vedette.operations.manage.store import Store
from vedette.operations.manage.stores import store_of
from vedette.operations.manage.wording import plain
from vedette.sources.page.parts import likely_parts
from vedette.sources.web.documents import decode, parse_html

_SAMPLES = 3
_LONGEST_TEXT, _LONGEST_VALUE, _MOST_FIELDS = 1500, 120, 20


def preview(project: Project, actor: Actor, asked: Address) -> Preview:
    store = store_of(project, actor, asked.model_dump())
    count = rule_count(store, asked.where)
    count_reading(store.view)
    reading = choose(store, asked)
    read(store, reading, count)
    return describe(store, reading, count, asked.condition, with_parts=True)


def describe(store: Store, reading: Reading, count: RuleCount, condition: str | None, *, with_parts: bool) -> Preview:
    """The condition is tried on the samples that pass the rule, which is billed."""
    secrets = secrets_of(store, reading)
    items = [*reading.passing, *reading.others][:_SAMPLES]
    samples = [_sample(item, secrets, passes_rule=place < len(reading.passing)) for place, item in enumerate(items)]
    notes = list(reading.notes)
    try:
        for place, item in enumerate(reading.passing):
            samples[place] = _judged(store, condition, item, samples[place]) if condition else samples[place]
    except (CannotJudge, OverBudget) as error:
        cause = "The judge did not answer." if store.actor.member and isinstance(error, CannotJudge) else error
        notes.append(f"The condition could not be tried. {plain(store.view.whole.safe_message(cause))}")
    if any(each.verdict for each in samples):
        notes.append("The condition was tried on what is there now, as if it were new. A watch judges only changes.")
    parts = likely_parts(parse_html(decode(reading.page))) if reading.page and with_parts else []
    listing, key = reading.listing, reading.source.get("key")
    return Preview(
        url=shown_address(reading.address, secrets),
        type=store.view.config.sources[reading.name].type if reading.name else reading.source["type"],
        summary=secrets.redact(reading.summary),
        items=count.items,
        passing=count.passing,
        samples=samples,
        rule_error=count.failure and plain(secrets.redact(count.failure)),
        parts=[
            replace(each, label=secrets.redact(each.label), sample=secrets.redact_error(each.sample)) for each in parts
        ],
        feeds=[replace(each, url=shown_address(each.url, secrets)) for each in reading.feeds],
        records=listing.path if listing else None,
        key=key if isinstance(key, str) else None,
        other_keys=[each for each in listing.keys if each != key] if listing else [],
        notes=notes,
    )


def secrets_of(store: Store, reading: Reading) -> Secrets:
    return store.view.file.secrets if reading.name else store.draft("sources", reading.source).secrets


def _sample(item: Item, secrets: Secrets, *, passes_rule: bool) -> Sample:
    def short(value: Any) -> Any:
        is_short = value is None or isinstance(value, int | float)
        return value if is_short else one_line(secrets.redact(show_value(value)), _LONGEST_VALUE)

    text = secrets.redact(item.body)
    return Sample(
        id=short(item.id),
        title=short(item.label),
        text=text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…",
        url=one_line(secrets.redact(item.url), _LONGEST_TEXT),
        fields={short(name): short(value) for name, value in list(item.fields.items())[:_MOST_FIELDS]},
        passes_rule=passes_rule,
    )


def _judged(store: Store, condition: str, item: Item, sample: Sample) -> Sample:
    """By its first part, however long it is."""
    project = store.view.own
    config = project.config
    brief = Brief(condition, Examples(), config.preferences, config.language)
    judge = open_judge(config.model, brief)
    asker = Asker(project, {"watch": None})
    answer = answer_once(asker, judge, judge.questions(brief, Change("created", item)).parts[0]).answer
    if (verdict := answer.verdict) is None:
        raise CannotJudge(answer.error)
    if verdict.is_unsure:
        return replace(sample, verdict="unsure", reason=verdict.reason)
    return replace(sample, verdict="match" if verdict.should_notify else "no match", reason=verdict.reason)
