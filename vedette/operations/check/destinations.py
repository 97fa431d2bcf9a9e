"""Tries each destination: by a probe, or by a test message that stays out of the ledger."""

import uuid
from collections.abc import Iterator

from vedette.config.schema import Config
from vedette.core.domain import Change, Item, Verdict
from vedette.db.items import StoredChange
from vedette.db.project import Project
from vedette.destinations.base import Attempt, Outcome, Payload, guarded_send, open_destination
from vedette.evaluators.wordings import Criteria
from vedette.ledger.intents import alert_payload
from vedette.operations.check.result import CheckResult


def check_destinations(project: Project, *, send: bool) -> Iterator[CheckResult]:
    for name, config in project.config.destinations.items():
        destination = open_destination(config)
        if send:
            delivery = guarded_send(destination.send, sample_alert(project), Attempt(project.now()))
            ok, message = delivery.outcome == Outcome.SENT, f"A test message: {delivery.outcome}. {delivery.detail}"
        else:
            obstacle = destination.probe()
            ok, message = not obstacle, obstacle or "No obstacle found. `vedette check --send` sends a test message."
        yield CheckResult(
            "destination", name, ok, project.safe_message(message), list(_never_reached(project.config, name))
        )


def sample_alert(project: Project) -> Payload:
    """Shaped like an alert, so that a program which reads alerts can take it."""
    text = "This is a test message from Vedette. Alerts will arrive here."
    item = Item("test", "A test from Vedette", text)
    stored = StoredChange(Change("created", item), "test", project.now())
    alert = alert_payload("test", None, stored, Verdict(True, "low", text, 1.0), Criteria(None, None))
    return {"id": uuid.uuid4().hex, **alert, "kind": "test"}


def _never_reached(config: Config, destination: str) -> Iterator[str]:
    for name, watch in config.watches.items():
        fixed = watch.urgency or (None if watch.condition and config.model_of(name) else "medium")
        if destination in watch.notify and fixed and fixed not in config.destinations[destination].urgency:
            yield f"It never hears of {name}, whose matches are all {fixed}. Set either one's `urgency:`."
