"""The rule and the condition that an evaluation was made under."""

from collections.abc import Collection
from dataclasses import asdict, dataclass

import sqlalchemy as sa

from vedette.config.load import ConfigFile
from vedette.config.watches import WatchConfig
from vedette.db.database import Database, upsert
from vedette.db.tables.conditions import conditions


@dataclass(frozen=True)
class Criteria:
    rule: str | None
    condition: str | None


def keep_conditions(database: Database, file: ConfigFile) -> None:
    wanted, version = _in(file).keys(), conditions.c.condition_version
    with database.read() as connection:
        kept: set[str] = set(connection.scalars(sa.select(version).where(version.in_(wanted))))
    if wanted - kept:
        with database.write() as connection:
            keep_wordings(connection, file)


def keep_wordings(connection: sa.Connection, file: ConfigFile) -> None:
    rows = [{"condition_version": key, **asdict(each)} for key, each in sorted(_in(file).items())]
    connection.execute(upsert(connection, conditions).on_conflict_do_nothing(), rows)


def criteria_of(connection: sa.Connection, file: ConfigFile, condition_version: str | None) -> Criteria | None:
    """None before the rule has run, and for a wording that was replaced before wordings were kept."""
    if condition_version is None:
        return None
    return kept_criteria(connection, [condition_version]).get(condition_version) or _in(file).get(condition_version)


def kept_criteria(connection: sa.Connection, condition_versions: Collection[str]) -> dict[str, Criteria]:
    kept = conditions.select().where(conditions.c.condition_version.in_(condition_versions))
    return {row.condition_version: Criteria(row.rule, row.condition) for row in connection.execute(kept)}


def criteria_now(file: ConfigFile, watch: WatchConfig) -> Criteria:
    return Criteria(*(text and file.secrets.redact(text) for text in (watch.where, watch.condition)))


def _in(file: ConfigFile) -> dict[str, Criteria]:
    return {watch.condition_version: criteria_now(file, watch) for watch in file.config.watches.values()}
