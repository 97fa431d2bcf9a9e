"""A long, synthetic history: one real change goes through the engine, and SQL copies its rows."""

from contextlib import closing
from datetime import datetime, timedelta

from tests.support.workspace import TICKETS
from vedette.config.load import load_config
from vedette.core.domain import Item
from vedette.db.contents import line_of
from vedette.db.database import Database, database_url
from vedette.db.packing import pack
from vedette.db.tables import blocks, metadata

START = "2027-01-01 00:00:00"
SECONDS_APART = 20
# Of each ten changes one matches, two fail the rule, the gate skips two, and the judge turns down five.
_MATCHED, _FILTERED, _SKIPPED = "n % 10 = 0", "n % 10 IN (1, 2)", "n % 10 IN (3, 4)"
_JUDGED = "n % 10 NOT IN (1, 2, 3, 4)"
_AUDITED = "n % 100 = 5 OR n % 10000 = 10"
_OF_ITEM_1 = "n % 100 = 0"  # each other change is a new item
_OBJECT = f"CASE WHEN {_OF_ITEM_1} THEN 1 ELSE n END"
_VERSION = f"CASE WHEN {_OF_ITEM_1} THEN n / 100 + 1 ELSE 1 END"
_CHANGE = f"CASE WHEN {_OF_ITEM_1} THEN 'updated' ELSE 'created' END"


def begin(project, model, receiver):
    """The first row of each table. `news` has a gate, a workflow and a briefing; `quiet` never sees a change."""
    project.set_time(f"{START}Z")
    project.export(["1", "OUTAGE"])
    model.extract = lambda text: {"minutes": 1}
    project.watch(TICKETS, receiver, model, existing="judge", recall=0.9, run="flow", extract={"minutes": "number"})
    project.configure(
        watches=project.config["watches"] | {"quiet": {"source": "things", "changes": ["deleted"]}},
        workflows={"flow": {"steps": [{"name": "ok", "type": "approval", "question": "Go on?"}]}},
        briefings={"morning": {"cron": "0 8 29 2 *"}},
    )
    project.run()
    project.vedette("approve", project.json("approvals")[0]["id"])
    project.run()
    project.vedette("brief", "morning")


def grow(project, first, last):
    """Adds the changes with these numbers, and moves the clock to the last, which is a multiple of 1,000."""
    numbers = f"WITH RECURSIVE numbers(n) AS (SELECT {first} UNION ALL SELECT n + 1 FROM numbers WHERE n < {last})"
    for table, (which, own) in _copies(is_sqlite=project.database is None).items():
        names = metadata.tables[table].c.keys()
        values = ", ".join(({"id": "n"} | own).get(name, name) for name in names)
        original = f"(SELECT * FROM {table} WHERE id = {2 if table == 'editions' else 1}) AS original"  # 1 is upcoming
        project.rows(
            f"INSERT INTO {table} ({', '.join(names)}) {numbers} "
            f"SELECT {values} FROM {original} CROSS JOIN numbers WHERE {which}"
        )
    with closing(Database(database_url(load_config(project.path)))) as database, database.write() as connection:
        lines = {n: line_of(Item("", f"Ticket {n}"), None) for n in range(first, last + 1)}
        connection.execute(blocks.insert(), [{"id": n, "packed": pack(line)} for n, line in lines.items()])
    project.rows(f"UPDATE objects SET version = {last // 100 + 1} WHERE id = 1")
    all_but_20 = f"status = 'matched' AND id BETWEEN {first - 200} AND {last - 200}"
    project.rows(f"INSERT INTO alert_reads SELECT id, 'local' FROM evaluations WHERE {all_but_20}")
    project.set_time(str(datetime.fromisoformat(f"{START}Z") + timedelta(seconds=last * SECONDS_APART)))


def _copies(is_sqlite):
    """For each table, the numbers that get a row, and the columns that differ from the original's."""
    time = f"timestamptz '{START}Z' + n * interval '{SECONDS_APART} s'"
    if is_sqlite:
        time = f"datetime('{START}', (n * {SECONDS_APART}) || ' seconds') || '.000000'"

    def json(text):
        return text if is_sqlite else f"CAST({text} AS json)"

    def if_judged(value):
        return f"CASE WHEN {_JUDGED} THEN {value} END"

    start = int(datetime.fromisoformat(f"{START}Z").timestamp())
    microseconds = f"({start} + CAST(n AS BIGINT) * {SECONDS_APART}) * 1000000"
    no_messages = f"x'{pack(b'[]').hex()}'" if is_sqlite else f"decode('{pack(b'[]').hex()}', 'hex')"
    title = {"title": "'Ticket ' || n"}
    evaluation = {
        "object_id": _OBJECT,
        "version": _VERSION,
        "change": _CHANGE,
        "status": f"CASE WHEN {_MATCHED} THEN 'matched' WHEN {_FILTERED} THEN 'filtered' "
        f"WHEN {_SKIPPED} THEN 'skipped' ELSE 'unmatched' END",
        "stage": f"CASE WHEN {_FILTERED} THEN 'rules' WHEN {_SKIPPED} THEN 'gate' ELSE stage END",
        "should_notify": if_judged(_MATCHED),
        "gate_chance": f"CASE WHEN {_SKIPPED} OR {_AUDITED} THEN 0.1 WHEN {_JUDGED} THEN 1 END",
        "extracted": if_judged(json("""'{"minutes": ' || (n % 97) || '}'""")),
        "call_ids": if_judged(json("'[' || n || ']'")),
        "created_at": time,
        "decided_at": time,
    }
    version = {"object_id": _OBJECT, "version": _VERSION, "change": _CHANGE, "poll_run_id": "(n + 9) / 10 * 10"}
    call = {"evaluation_id": "n", "question_hash": "'q' || n", "messages": no_messages, "started_at": time}
    return {
        "poll_runs": (_MATCHED, {"started_at": time}),
        "objects": (f"NOT {_OF_ITEM_1}", {"external_id": "'item ' || n", **title}),
        "object_versions": ("TRUE", {**version, "block_id": "n", "line": "0", "seen_at": microseconds}),
        "evaluations": ("TRUE", evaluation),
        "llm_calls": (_JUDGED, call),
        "actions": (_MATCHED, {"dedupe_key": "'key ' || n", "created_at": time}),
        "action_items": (_MATCHED, {"evaluation_id": "n", "action_id": "n"}),
        "action_attempts": (_MATCHED, {"action_id": "n", "started_at": time}),
        "workflow_runs": (_MATCHED, {"key": "'run ' || n", "evaluation_id": "n", "object_id": _OBJECT}),
        "approvals": (_MATCHED, {"key": "'approval ' || n", "run_id": "n"}),
        "editions": ("n % 1000 = 0", {"slot_at": time, "closed_at": time}),
        "edition_items": (_MATCHED, {"evaluation_id": "n", "edition_id": "(n + 999) / 1000 * 1000"}),
    }
