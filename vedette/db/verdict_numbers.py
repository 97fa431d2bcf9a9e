"""Numbers live verdicts in the order of their commits, so that a reader can ask for all after the last that it saw.

Ids cannot serve: PostgreSQL commits them out of order, and an old change may be decided late. Here a trigger takes the
next number from one row as the transaction commits, and holds that row until the verdict is visible. So whoever sees a
number sees all lower ones. No client is waited for while the row is held. A verdict that changes gets a new number.
"""

import sqlalchemy as sa

_NAME = "tally_verdict_number"  # `tallies.drop_triggers` goes by the first word
_IS_VERDICT = "new.status IN ('matched', 'repeated', 'unmatched', 'unsure') AND new.backfill_id = 0"
_EVENTS = {
    "insert": ("INSERT", f"{_IS_VERDICT} AND new.verdict_number IS NULL"),  # a moved row keeps its own
    "update": ("UPDATE OF status", f"{_IS_VERDICT} AND new.status <> old.status"),
}
_NUMBERING = """
    INSERT INTO counters (name, labels, slot, value) VALUES ('verdicts', '{}', 0, 1)
    ON CONFLICT (name, labels, slot) DO UPDATE SET value = counters.value + 1;
    UPDATE evaluations SET verdict_number = (SELECT CAST(value AS BIGINT) FROM counters WHERE name = 'verdicts')
    WHERE id = new.id;
"""


def start_numbering(connection: sa.Connection) -> None:
    for name, (event, when) in _EVENTS.items():
        trigger = f"TRIGGER {_NAME}_{name} AFTER {event} ON evaluations"
        if connection.dialect.name == "sqlite":  # which has one writer at a time
            connection.exec_driver_sql(f"CREATE {trigger} WHEN {when} BEGIN {_NUMBERING} END")
        else:
            connection.exec_driver_sql(f"""
                CREATE FUNCTION {_NAME}_{name}() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
                BEGIN {_NUMBERING} RETURN NULL; END $$;
                CREATE CONSTRAINT {trigger} INITIALLY DEFERRED
                FOR EACH ROW WHEN ({when}) EXECUTE FUNCTION {_NAME}_{name}()
            """)
