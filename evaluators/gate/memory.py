"""A gate's state in the database, where all workers share it."""

import uuid
from dataclasses import asdict, dataclass, replace

import sqlalchemy as sa

from vedette.config.schema import Config
from vedette.core.text import digest
from vedette.db.database import advisory_lock, upsert
from vedette.db.tables import gate_examples, gates
from vedette.evaluators.gate import features
from vedette.evaluators.gate.classifier import Classifier
from vedette.evaluators.gate.features import Features
from vedette.evaluators.gate.learner import KEPT, Example, Fit, Progress
from vedette.evaluators.gate.threshold import Doubt, Threshold


@dataclass(frozen=True)
class State:
    """A row of `gates`, without the classifier."""

    subject: str
    setting: str
    recall: float
    opened_by: str
    progress: Progress
    skips: int = 0  # since the last verdict
    threshold: Threshold | None = None
    fit_id: str | None = None
    embedder_error: str | None = None

    def reopened(self, cause: str) -> "State":
        return replace(self, opened_by=cause, progress=Progress(self.progress.era + 1), threshold=None)


def state_of(connection: sa.Connection, config: Config, name: str) -> State:
    """The stored state, as the config in force leaves it."""
    watch, model = config.watches[name], config.model_of(name)
    assert watch.recall is not None
    subject = digest([watch.condition, features.VERSION])
    setting = digest([subject, watch.condition_version, model and model.name])
    columns = (gates.c[column] for column in State.__dataclass_fields__)
    row = connection.execute(sa.select(*columns).where(gates.c.watch == name)).first()
    if row is None:
        return State(subject, setting, watch.recall, "start", Progress())
    progress = Progress(**row.progress | {"doubt": Doubt(**row.progress["doubt"])})
    state = State(**row._asdict() | {"progress": progress, "threshold": row.threshold and Threshold(**row.threshold)})
    if state.recall != watch.recall:
        state = replace(state, recall=watch.recall, progress=progress.hurried(), threshold=None)
    return state if state.setting == setting else replace(state.reopened("edit"), subject=subject, setting=setting)


def state_to_change(connection: sa.Connection, config: Config, watch: str) -> State:
    """Other workers wait until the transaction ends."""
    advisory_lock(connection, f"gate of {watch}")
    state = state_of(connection, config, watch)
    if connection.scalar(sa.select(gates.c.subject).where(gates.c.watch == watch)) != state.subject:
        connection.execute(gate_examples.delete().where(gate_examples.c.watch == watch))
    return state


def save(connection: sa.Connection, watch: str, state: State) -> None:
    values = asdict(state)
    connection.execute(
        upsert(connection, gates)
        .values(watch=watch, **values)
        .on_conflict_do_update(index_elements=["watch"], set_=values)
    )


def hurry(connection: sa.Connection, config: Config, watch: str) -> None:
    """It fits again before its next decision."""
    state = state_to_change(connection, config, watch)
    save(connection, watch, replace(state, progress=state.progress.hurried()))


def count_skip(connection: sa.Connection, watch: str) -> None:
    connection.execute(gates.update().where(gates.c.watch == watch).values(skips=gates.c.skips + 1))


def save_fit(connection: sa.Connection, watch: str, state: State, fit: Fit) -> None:
    save(connection, watch, replace(state, threshold=fit.threshold, fit_id=uuid.uuid4().hex))
    connection.execute(gates.update().where(gates.c.watch == watch).values(classifier=fit.classifier.to_bytes()))
    for label, most in KEPT.items():
        verdicts = (gate_examples.c.watch == watch) & (gate_examples.c.is_match == label)
        newest = sa.select(gate_examples.c.id).where(verdicts).order_by(gate_examples.c.id.desc())
        if surplus := connection.scalar(newest.offset(most).limit(1)):
            connection.execute(gate_examples.delete().where(verdicts, gate_examples.c.id <= surplus))


def classifier_of(connection: sa.Connection, watch: str) -> Classifier:
    stored = sa.select(gates.c.classifier).where(gates.c.watch == watch)
    return Classifier.from_bytes(connection.execute(stored).scalar_one())


def add_example(connection: sa.Connection, watch: str, object_id: int, example: Example) -> None:
    values = vars(example) | {"watch": watch, "object_id": object_id, "features": example.features.to_bytes()}
    connection.execute(gate_examples.insert(), values)


def examples_of(connection: sa.Connection, watch: str) -> list[Example]:
    rows = connection.execute(gate_examples.select().where(gate_examples.c.watch == watch).order_by(gate_examples.c.id))
    return [Example(Features.from_bytes(row.features), row.is_match, row.chance, row.era) for row in rows]
