"""Numbers the alerts in the order of their commits, so that a reader can ask for all after the last one that it saw.

Ids cannot serve: PostgreSQL commits them out of order, and an old change may be decided late. Here a trigger takes the
next number from one row as the transaction commits, and holds that row until the alert is visible. So whoever sees a
number sees all lower ones. No client is waited for while the row is held.
"""

import sqlalchemy as sa

_NAME = "tally_alert_number"  # `tallies.drop_triggers` goes by the first word
_EVENTS = {"insert": "INSERT", "update": "UPDATE OF status"}
_IS_NEW = "new.status = 'matched' AND new.backfill_id = 0 AND new.alert_number IS NULL"
_NUMBERING = """
    INSERT INTO counters (name, labels, slot, value) VALUES ('alerts', '{}', 0, 1)
    ON CONFLICT (name, labels, slot) DO UPDATE SET value = counters.value + 1;
    UPDATE evaluations SET alert_number = (SELECT CAST(value AS BIGINT) FROM counters WHERE name = 'alerts')
    WHERE id = new.id;
"""


def start_numbering(connection: sa.Connection) -> None:
    if connection.dialect.name == "sqlite":  # which has one writer at a time
        for name, event in _EVENTS.items():
            connection.exec_driver_sql(
                f"CREATE TRIGGER {_NAME}_{name} AFTER {event} ON evaluations WHEN {_IS_NEW} BEGIN {_NUMBERING} END"
            )
        return
    connection.exec_driver_sql(f"""
        CREATE FUNCTION {_NAME}() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
        BEGIN {_NUMBERING} RETURN NULL; END $$;
        CREATE CONSTRAINT TRIGGER {_NAME} AFTER {" OR ".join(_EVENTS.values())} ON evaluations
        INITIALLY DEFERRED FOR EACH ROW WHEN ({_IS_NEW}) EXECUTE FUNCTION {_NAME}()
    """)
