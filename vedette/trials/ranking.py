"""Names a winner only where the labels can carry one, and else the items whose labels would decide.

People label what they were shown, which is mostly one candidate's alerts. On those alone another candidate looks
precise, since its own false alerts are among the items that nobody looked at.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from vedette.core.text import digest, plural
from vedette.trials.cases import Case, Cases
from vedette.trials.statistics import Confusion, chance_of_lead

LEAST_COVERAGE = 0.5  # the share of a candidate's matches that must be labelled
_BY_CHANCE = 0.025  # either could have led, so this is 5% for both


@dataclass(frozen=True)
class Ranking:
    why: str
    winner: int | None = None
    to_label: list[Case] = field(default_factory=list)


def name_of(candidate: int) -> str:
    return chr(ord("A") + candidate)


def confusion(cases: Sequence[Case], candidate: int) -> Confusion:
    return Confusion.of((case.alerts[candidate], case.label) for case in cases if case.label is not None)


def coverage(cases: Sequence[Case], candidate: int) -> tuple[int, int]:
    """How many of its matches in the recent stretch are labelled, and how many it has there."""
    labels = [case.label for case in cases if case.is_recent and case.alerts[candidate]]
    return len(labels) - labels.count(None), len(labels)


def lead_by_chance(cases: Sequence[Case], leader: int, other: int) -> float:
    return chance_of_lead([(c.alerts[leader], c.alerts[other], c.label) for c in cases if c.label is not None])


def rank(cases: Cases, count: int) -> Ranking:
    recent, candidates = [case for case in cases.judged if case.is_recent], range(count)
    if not cases.is_complete:
        return Ranking(f"Not every candidate has a verdict on {plural(cases.unjudged, 'item')}.")
    if count == 1:
        return Ranking("There is no other candidate.", to_label=_deciding(recent, candidates))
    if not any(case.is_disputed for case in cases.judged):
        return Ranking("They alert on the same items.")
    to_label = _deciding(recent, candidates)
    covered = {name_of(each): coverage(recent, each) for each in candidates}
    if thin := [f"{n:,} of {total:,} for {name}" for name, (n, total) in covered.items() if n < LEAST_COVERAGE * total]:
        return Ranking(f"The labels cover too few of the matches: {', '.join(thin)}.", to_label=to_label)
    leader = max(candidates, key=lambda each: confusion(recent, each).f1)
    for other in (each for each in candidates if each != leader):
        ahead, behind = name_of(leader), name_of(other)
        if lead_by_chance(recent, leader, other) > _BY_CHANCE:
            return Ranking(f"The difference between {ahead} and {behind} could be chance.", to_label=to_label)
        if _least_lead(recent, leader, other) <= 0:
            return Ranking(f"{ahead} leads, but the unlabelled items could put {behind} ahead.", to_label=to_label)
    return Ranking("Its lead in F1 is beyond chance, and no unlabelled match could undo it.", leader)


def _least_lead(cases: Sequence[Case], leader: int, other: int) -> float:
    """Its lead if the other is right wherever they disagree without a label."""

    def lead(are_shared_matches_right: bool) -> float:
        guessed = [
            case.alerts[other] and (are_shared_matches_right or not case.alerts[leader])
            if case.label is None
            else case.label
            for case in cases
        ]
        own, others = (
            Confusion.of(zip((case.alerts[each] for case in cases), guessed, strict=True)) for each in (leader, other)
        )
        return own.f1 - others.f1

    return min(lead(True), lead(False))


def _deciding(cases: Sequence[Case], candidates: range) -> list[Case]:
    """Every disagreement, then the shared matches that coverage needs. Shuffled, so the first few are a fair sample."""
    unlabelled = [case for case in cases if case.label is None]
    unlabelled.sort(key=lambda case: digest(case.version))
    disputed = [case for case in unlabelled if case.is_disputed]
    lacking = 0
    for each in candidates:
        labelled, total = coverage(cases, each)
        will_be = labelled + sum(case.alerts[each] for case in disputed)
        lacking = max(lacking, math.ceil(LEAST_COVERAGE * total) - will_be)
    return disputed + [case for case in unlabelled if all(case.alerts)][:lacking]
