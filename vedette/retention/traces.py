"""Where the content of an object, or of a whole source, can have gone."""

from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from vedette.config.schema import Config
from vedette.core.domain import EvaluationStatus, RunStatus
from vedette.db.leases import Condition
from vedette.db.tables import (
    action_items,
    actions,
    agent_messages,
    agent_notes,
    backfills,
    edition_items,
    editions,
    evaluations,
    feedback,
    gate_examples,
    llm_calls,
    object_versions,
    objects,
    polls,
    workflow_effects,
    workflow_runs,
)


def among(column: sa.ColumnElement[Any], wanted: sa.ColumnElement[Any], *where: Condition) -> Condition:
    return column.in_(sa.select(wanted).where(*where).correlate(None))


@dataclass(frozen=True)
class Traces:
    """Each property is a condition on the table that it is named after."""

    config: Config
    source: str
    object_id: int | None = None  # None for all of the source's

    @property
    def objects(self) -> Condition:
        return objects.c.source == self.source if self.object_id is None else objects.c.id == self.object_id

    @property
    def polls(self) -> Condition:
        of_source = polls.c.source == self.source
        return of_source if self.object_id is None else of_source & among(polls.c.scope, objects.c.scope, self.objects)

    @property
    def versions(self) -> Condition:
        return self._about(object_versions)

    @property
    def evaluations(self) -> Condition:
        return self._about(evaluations)

    @property
    def labels(self) -> Condition:
        return self._about(feedback)

    @property
    def gate_examples(self) -> Condition:
        return self._about(gate_examples)

    @property
    def edition_items(self) -> Condition:
        return among(edition_items.c.evaluation_id, evaluations.c.id, self.evaluations)

    @property
    def counting_editions(self) -> Condition:
        """Those whose counts and trend may name a value of its fields."""
        is_counted = object_versions.c.seen_at.between(editions.c.counted_since, editions.c.counted_until)
        return sa.exists().where(self.versions, is_counted)

    @property
    def carriers(self) -> Condition:
        """The alerts, summaries and briefings that carry one of its matches."""
        carried = among(action_items.c.evaluation_id, evaluations.c.id, self.evaluations)
        return among(actions.c.id, action_items.c.action_id, carried)

    @property
    def runs(self) -> Condition:
        return self._about(workflow_runs)

    @property
    def effects(self) -> Condition:
        of_runs = among(workflow_effects.c.run_id, workflow_runs.c.id, self.runs | self.ended_reading_runs)
        return among(actions.c.id, workflow_effects.c.action_id, of_runs)

    @property
    def notes(self) -> Condition:
        return among(agent_notes.c.run, workflow_runs.c.key, self.runs)

    @property
    def reading_runs(self) -> Condition:
        """The agents of other objects that could look it up, or read notes about it."""
        workflows = self.config.workflows.items()
        querying = [name for name, each in workflows if any(self.source in step.sources() for step in each.steps)]
        noting = [name for name, each in workflows if any(step.keeps_notes() for step in each.steps)]
        has_noted = workflow_runs.c.workflow.in_(noting) & among(
            workflow_runs.c.workflow, workflow_runs.c.workflow, self.runs
        )
        is_agent = workflow_runs.c.id.in_(sa.select(agent_messages.c.run_id))
        is_other = workflow_runs.c.object_id.is_(None) | ~self.runs
        return is_agent & is_other & (workflow_runs.c.workflow.in_(querying) | has_noted)

    @property
    def ended_reading_runs(self) -> Condition:
        over = (RunStatus.DONE, RunStatus.REJECTED, RunStatus.CANCELLED)
        return self.reading_runs & workflow_runs.c.status.in_(over)

    @property
    def calls(self) -> Condition:
        """Those about it. Neither a briefing's preview nor a question leaves a record of what it read."""
        is_briefed = sa.literal(any(self.source in self.config.sources_in(name) for name in self.config.briefings))
        matches = sa.select(sa.func.min(evaluations.c.decided_at)).correlate(None)
        first_match = matches.where(self.evaluations, evaluations.c.status == EvaluationStatus.MATCHED)
        return sa.or_(
            among(llm_calls.c.evaluation_id, evaluations.c.id, self.evaluations),
            among(llm_calls.c.run_id, workflow_runs.c.id, self.runs | self.ended_reading_runs),
            llm_calls.c.briefing.is_not(None)
            & sa.or_(is_briefed, llm_calls.c.started_at >= first_match.scalar_subquery()),
            llm_calls.c.asked_by.is_not(None),
            llm_calls.c.prompt_version.startswith("improve-") & self._is_after_label(),
        )

    @property
    def proposals(self) -> Condition:
        """The backfills whose brief a model wrote after it could have read the object."""
        return among(backfills.c.proposal_id, llm_calls.c.id, self.calls)

    @property
    def quoting_calls(self) -> Condition:
        """Those about other objects that had it as an example."""
        of_proposals = among(evaluations.c.backfill_id, backfills.c.id, self.proposals)
        was_example = llm_calls.c.run_id.is_(None) & self._is_after_label(feedback.c.example.is_not(None))
        return was_example | among(llm_calls.c.evaluation_id, evaluations.c.id, of_proposals)

    def _is_after_label(self, *where: Condition) -> Condition:
        is_later = (feedback.c.watch == llm_calls.c.watch) & (feedback.c.marked_at <= llm_calls.c.started_at)
        return sa.exists().where(self.labels, is_later, *where)

    def _about(self, table: sa.Table) -> Condition:
        return among(table.c.object_id, objects.c.id, self.objects)
