"""The gate at work: it decides just before a call would be made, and learns from the verdict."""

import logging
import threading
from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

import numpy as np
import sqlalchemy as sa

from vedette.core.domain import Change
from vedette.db.leases import Lease
from vedette.db.project import Project
from vedette.evaluators.evaluations import finish, record_gate_score, skipped_at_gate
from vedette.evaluators.gate import memory
from vedette.evaluators.gate.classifier import Classifier
from vedette.evaluators.gate.features import MEANING_SIZE, Features, features_of
from vedette.evaluators.gate.learner import Decision, Example, Fit, decide, draw_for, learn
from vedette.evaluators.judge.embeddings import EMBEDDINGS, Embedder, Vector
from vedette.feedback.labels import marked_change, newest_marks

log = logging.getLogger(__name__)
_BETWEEN_LOADS = timedelta(minutes=15)


@dataclass(frozen=True)
class Passage:
    """How one change fared at the gate."""

    features: Features
    decision: Decision


class Gatekeeper:
    """Serves any number of watches and threads."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._meanings = _Meanings(project)
        self._classifiers: dict[str, tuple[str | None, Classifier]] = {}
        self._marks: dict[int, Features] = {}
        self._turns: dict[str, threading.Lock] = defaultdict(threading.Lock)

    def screen(self, lease: Lease, change: Change) -> Passage:
        """Finishes the leased evaluation if it is skipped."""
        row = lease.row
        features = features_of(change, self._meanings.embed)
        if row.gate_chance is not None and row.gate_chance < 1:  # an audit whose call failed is still owed
            return Passage(features, Decision(True, row.gate_score, row.gate_chance))
        if row.confidence is not None:  # the judge was unsure of it, and a person wants it judged again
            return Passage(features, Decision())
        with self._turns[row.watch]:
            state, fit = self._current(row.watch)
        if fit and self._meanings.error and fit.classifier.meaning.any():
            fit = None  # the threshold holds only for scores that include the embedding
        decision = decide(fit, state.progress, features, draw_for(row.watch, change.item.id, row.version))
        if decision.chance < 1 and fit and fit.threshold:
            with self._project.write() as connection:
                lease.fence(connection)
                record_gate_score(connection, lease.row, decision.score, decision.chance)
                if not decision.is_asked:
                    reason = (
                        f"The gate scored it {decision.score:.2f}, under its threshold of {fit.threshold.score:.2f}, "
                        f"and it was not among the {decision.chance:.0%} of such changes that are audited. "
                        "`vedette backfill` can judge it."
                    )
                    self._skip(connection, lease, reason)
        return Passage(features, decision)

    def learn(self, connection: sa.Connection, lease: Lease, passage: Passage, is_match: bool) -> None:
        """Runs in the verdict's transaction, so each verdict teaches once."""
        watch, decision = lease.row.watch, passage.decision
        record_gate_score(connection, lease.row, decision.score, decision.chance)
        state = memory.state_to_change(connection, self._project.config, watch)
        example = Example(passage.features, is_match, decision.chance, state.progress.era)
        memory.add_example(connection, watch, lease.row.object_id, example)
        progress = state.progress.after(state.threshold, decision, is_match, state.skips, state.recall)
        if progress.era != state.progress.era:
            log.info("The verdicts of %s have drifted, so its gate is open until it has learned them", watch)
            state = state.reopened("drift")
        memory.save(connection, watch, replace(state, progress=progress, skips=0, embedder_error=self._meanings.error))

    def _skip(self, connection: sa.Connection, lease: Lease, reason: str) -> None:
        version = self._project.config.watches[lease.row.watch].condition_version
        finish(connection, lease, skipped_at_gate(reason, self._project.now()), version)
        memory.count_skip(connection, lease.row.watch)

    def _current(self, watch: str) -> tuple[memory.State, Fit | None]:
        state, fit = self._stored(watch)
        if not state.progress.is_fit_due:
            return state, fit
        self._refit(watch)
        return self._stored(watch)

    def _stored(self, watch: str) -> tuple[memory.State, Fit | None]:
        with self._project.database.read() as connection:
            state = memory.state_of(connection, self._project.config, watch)
            if state.threshold is None:
                return state, None
            if watch not in self._classifiers or self._classifiers[watch][0] != state.fit_id:
                self._classifiers[watch] = state.fit_id, memory.classifier_of(connection, watch)
        return state, Fit(self._classifiers[watch][1], state.threshold)

    def _refit(self, watch: str) -> None:
        """One worker takes the fit on, and the others carry on with the last one."""
        project = self._project
        with project.write() as connection:
            before = memory.state_to_change(connection, project.config, watch)
            if not before.progress.is_fit_due:
                return
            memory.save(connection, watch, replace(before, progress=replace(before.progress, unlearned=0)))
            examples = memory.examples_of(connection, watch)
        if not (examples := examples + self._marked(watch, before.progress.era)):
            return  # they were all forgotten
        fit = learn(examples, before.progress.era, before.recall)
        with project.write() as connection:
            state = memory.state_to_change(connection, project.config, watch)
            if state.progress.era == before.progress.era:
                memory.save_fit(connection, watch, state, fit)

    def _marked(self, watch: str, era: int) -> list[Example]:
        """Read anew for each fit, so an undone mark stops teaching, and one from before `recall:` was set teaches."""
        with self._project.database.read() as connection:
            marks = newest_marks(connection, watch)
            unseen = {
                mark.id: marked_change(connection, watch, mark.object_id, mark.version)
                for mark in marks
                if mark.id not in self._marks
            }
        self._marks |= {key: features_of(change, self._meanings.embed) for key, change in unseen.items()}
        return [Example(self._marks[mark.id], mark.should_notify, None, era) for mark in reversed(marks)]


class _Meanings:
    """Embeddings, or zeros for as long as their model cannot be loaded."""

    def __init__(self, project: Project) -> None:
        self.error: str | None = None
        self._project = project
        self._embedder: Embedder | None = None
        self._tried_at: datetime | None = None
        self._loading = threading.Lock()

    def embed(self, text: str) -> Vector:
        with self._loading:
            now = self._project.now()
            if not self._embedder and (not self._tried_at or now - self._tried_at > _BETWEEN_LOADS):
                self._tried_at = now
                self._load()
        return self._embedder.embed(text) if self._embedder else np.zeros(MEANING_SIZE, np.float32)

    def _load(self) -> None:
        try:
            self._embedder, self.error = Embedder(), None
        except Exception as error:  # the hub's client and the runtime each have errors of their own
            self.error = self._project.safe_message(
                f"The gate's embedding model, {EMBEDDINGS.name}, could not be loaded ({error}). "
                f"Connect to huggingface.co once, or set {EMBEDDINGS.folder_variable} to a copy of it."
            )
            log.warning("%s", self.error)
