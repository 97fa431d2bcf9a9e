"""Tries sources and rules without storing an item."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Any

from vedette.config.load import ConfigFile
from vedette.config.watches import WatchConfig
from vedette.core.clock import stamp
from vedette.core.domain import Change, Item, Stage
from vedette.core.text import clean_text, plural
from vedette.db.items import stored_items
from vedette.db.project import Project
from vedette.evaluators.rules.lists import Lists, UnreadableList
from vedette.evaluators.rules.rule import Rule, RuleError
from vedette.health.unknown_fields import fetched_unknown_fields
from vedette.mirror.dates import warn_of_unreadable_dates
from vedette.mirror.field_names import names_in
from vedette.mirror.noise import noise_of, poll_of
from vedette.mirror.seen_fields import FieldNames
from vedette.operations.check.result import CheckResult
from vedette.queues.cooldowns import current_cooldowns, start_cooldown
from vedette.sources.base import Fetch, SourceBusy, SourceError, read_pages
from vedette.sources.factory import open_source

_SAMPLE_SIZE = 3
MOST_ADDRESSES = 20
_NEVER_DELETED = (
    "It looks only at deletions, which its sources never see. A list in a page needs `complete: true`, "
    "and a `rest` listing `list_every:`. A feed cannot tell."
)


@dataclass
class RuleCount:
    watch: WatchConfig
    lists: Lists
    items: int = 0
    passing: int = 0
    errors: int = 0
    first_error: str | None = None

    @cached_property
    def _rule(self) -> Rule | None:
        return Rule(self.watch.where, self.lists) if self.watch.where else None

    def add(self, items: Iterable[Item]) -> None:
        for item in items:
            self.passes(item)

    def passes(self, item: Item) -> bool:
        """Counts it too."""
        self.items += 1
        # As if it had just changed to what it is, so that a rule about `previous` can be tried too.
        change = Change("updated", item, item) if "previous" in (self.watch.where or "") else Change("created", item)
        try:
            holds = not self._rule or self._rule.holds(change)
        except (RuleError, UnreadableList) as error:
            self.errors += 1
            self.first_error = self.first_error or f"`{item.id}`: {error}"
            return False
        self.passing += holds
        return holds

    @property
    def failure(self) -> str | None:
        return f"The rule fails on {plural(self.errors, 'item')}. First, {self.first_error}" if self.errors else None

    def result(self, name: str, which: str) -> CheckResult:
        message = f"{self.passing:,} of {plural(self.items, f'{which} item')} already pass the rules."
        if self.watch.existing == "judge":
            message += " With `existing: judge` they are judged as new."
        else:
            message += " Only later changes alert; set `existing: judge` to judge these too."
        return CheckResult("watch", name, not self.errors, message, [self.failure] if self.failure else [])


def check_source(
    file: ConfigFile,
    name: str,
    scope: str,
    now: datetime,
    counts: Iterable[RuleCount] = (),
    names: FieldNames | None = None,
    noise: Any = None,
) -> tuple[CheckResult, SourceError | None]:
    fetch, label = Fetch({}, now, noise=noise), f"{name} {scope}".strip()
    total = 0
    sample: list[str] = []
    try:
        source = open_source(file, name, scope)
        for page in read_pages(source, fetch):
            items = [record.item for record in page.records if not record.deleted]
            sample += [line for item in items[: max(_SAMPLE_SIZE - total, 0)] for line in source.preview(item)]
            total += len(items)
            warn_of_unreadable_dates(source, page.records, fetch.warnings)
            for count in counts:
                count.add(items)
            if names:
                names.include(names_in(source.config, page.records))
    except SourceError as error:
        return CheckResult("source", label, False, clean_text(file.secrets.redact(str(error)))), error
    is_ok, found = not fetch.skipped.count, plural(len(fetch.found), "page") if fetch.found else plural(total, "item")
    for address in list(fetch.found or ())[:_SAMPLE_SIZE]:
        tried, _ = check_source(file, name, address, now, counts, names)
        is_ok, sample = (
            is_ok and tried.ok,
            [*sample, *(tried.notes[:1] if tried.ok else [f"{address}: {tried.message}"])],
        )
    notes = [clean_text(note) for note in (*sample, *fetch.skipped.lines(), *fetch.warnings.lines())]
    return CheckResult("source", label, is_ok, f"Found {found}.", notes), None


def count_stored(project: Project, watch: str) -> RuleCount:
    count = RuleCount(project.config.watches[watch], project.config.lists)
    with project.database.read() as connection:
        count.add(stored_items(connection, count.watch.source))
    return count


def check_watches(project: Project, *, every_address: bool = False) -> Iterator[CheckResult]:
    stored = {name: count_stored(project, name) for name in project.config.watches}
    # Before its first poll a watch has nothing stored, so it counts what the sources give now.
    fetched = {name: RuleCount(count.watch, count.lists) for name, count in stored.items() if not count.items}
    names = {name: FieldNames() for name in project.config.sources}
    yield from _check_sources(project, list(fetched.values()), names, None if every_address else MOST_ADDRESSES)
    for name, count in stored.items():
        sources = [project.config.sources[source] for source in count.watch.source]
        if set(count.watch.changes) == {"deleted"} and not any(source.sees_deletions for source in sources):
            yield CheckResult("watch", name, False, _NEVER_DELETED)
        else:
            yield fetched[name].result(name, "fetched") if name in fetched else count.result(name, "stored")
    for unknown in fetched_unknown_fields(project, names):
        is_source = unknown.mention.stage == Stage.MIRROR
        yield CheckResult("source" if is_source else "watch", unknown.mention.name, False, unknown.message)


def _check_sources(
    project: Project, counts: list[RuleCount], names: dict[str, FieldNames], most: int | None
) -> Iterator[CheckResult]:
    for name, targets in project.file.targets.items():
        # A bad row of a list fails without a request, and is what its owner most needs to see.
        bad = [each for each in targets.values() if each.problem][:most]
        chosen = bad + [each for each in targets.values() if not each.problem][:most]
        for target in chosen:
            scope = target.scope
            with project.database.read() as connection:
                until = current_cooldowns(connection, project.now()).get(target.host or "")
                poll = connection.execute(poll_of(name, scope)).first()
                ignored = noise_of(connection, project.config, poll) if poll else []
            if until:
                yield CheckResult(
                    "source", f"{name} {scope}", False, f"Not tried: its host rests until {stamp(until)}."
                )
                continue
            own = [count for count in counts if name in count.watch.source]
            result, error = check_source(
                project.file, name, scope, project.now(), own, names[name], poll and poll.noise
            )
            result = replace(result, notes=[*result.notes, *(each["message"] for each in ignored)])
            if isinstance(error, SourceBusy) and error.retry_after and target.host:
                with project.write() as connection:
                    start_cooldown(connection, target.host, error.retry_after, demanded=True)
            yield result
        if len(chosen) < len(targets):
            untried = f"Tried {len(chosen)} of {len(targets):,} addresses. `vedette check --all` tries every one."
            yield CheckResult("source", name, True, untried)
