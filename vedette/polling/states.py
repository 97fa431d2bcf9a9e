"""A source's `states:`: which rule sets the interval of a poll."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from vedette.core.domain import Change, Item
from vedette.evaluators.rules.lists import Lists, UnreadableList
from vedette.evaluators.rules.rule import Rule, RuleError
from vedette.polling.settings import StateRule

NO_STATE = -1
STATE_FAULT = "`states:` cannot be evaluated"


class StateError(Exception):
    pass


def state_in_force(rules: Sequence[StateRule], lists: Lists, items: Iterable[Item]) -> int:
    """Each object takes the first rule that holds for it. Of those rules, this is the index of the quickest."""
    try:
        compiled = [Rule(rule.when, lists) for rule in rules]
    except UnreadableList as error:
        raise StateError(f"{STATE_FAULT}, so `every:` applies. {error}") from None
    taken = set()
    for item in items:
        change = Change("updated", item)
        try:
            taken.add(next((index for index, rule in enumerate(compiled) if rule.holds(change)), NO_STATE))
        except RuleError as error:
            raise StateError(f"{STATE_FAULT} for `{item.id}`, so `every:` applies. {error}") from None
    return min(taken - {NO_STATE}, key=lambda index: rules[index].every or timedelta.max, default=NO_STATE)
