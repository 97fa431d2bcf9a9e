"""Each state machine has one module that owns its transitions. These tests read the source for any other writer."""

import ast
from dataclasses import dataclass
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]
PACKAGES = ("assets", "evaluators", "pipelines", "vedette")
# A lease does not show its table, so one outside these places is taken for an evaluation's or an action's.
LEASES_OF_OTHER_QUEUES = (
    "vedette/backfills/batches.py",
    "vedette/backfills/jobs.py",
    "vedette/boards/",
    "vedette/briefings/stage.py",
    "vedette/imports/replay.py",
    "vedette/polling/",
    "vedette/workflows/context.py",
    "vedette/workflows/stage.py",
)
UNKNOWN = "columns that come from elsewhere"
HOLD_NO_STATE = {"RELEASED", "replaced"}  # a lease's end, and the blanking of words


@dataclass(frozen=True)
class Machine:
    table: str
    owner: str
    enum: str
    state: frozenset[str]
    other_leases: tuple[str, ...] = ()


EVALUATIONS = Machine(
    "evaluations",
    "evaluators/evaluations.py",
    "EvaluationStatus",
    frozenset({"status", "stage", "due_at", "held_until", "attempts", "outages"}),
    # The worker pool puts off a task of any queue that raised an error.
    other_leases=("vedette/ledger/", "vedette/queues/worker_pool.py"),
)
ACTIONS = Machine("actions", "vedette/ledger/actions.py", "ActionState", frozenset({"state"}), (EVALUATIONS.owner,))


def trespasses(machine, path, source):
    """Where this module inserts the machine's rows or changes their state, as `path:line`."""
    tree = ast.parse(source)
    scopes = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    scopes += [node for node in tree.body if not isinstance(node, ast.FunctionDef | ast.ClassDef)]
    has_other_leases = path.startswith(LEASES_OF_OTHER_QUEUES + machine.other_leases)
    lines = set()
    for scope in scopes:
        calls = [node for node in ast.walk(scope) if isinstance(node, ast.Call)]
        names = names_of(machine.table, scope)
        for call in calls:
            verb, subject = name_of(call.func), ast.unparse(getattr(call.func, "value", call.func))
            is_of_table = subject in names or any(ast.unparse(each) in names for each in call.args[:2])
            if is_of_table and verb in ("insert", "insert_many", "insert_columns", "insert_for_ids", "upsert"):
                written = machine.state
            elif is_of_table and verb == "update":
                settings = [each for each in calls if name_of(each.func) == "values"]
                settings = [each for each in settings if call in ast.walk(each.func)] or settings  # chained, or later
                written = keys_in(scope).union(*(columns_of(each, each.args, scope) for each in settings))
            elif subject.lower().endswith("lease") and verb in ("finish", "update", "release"):
                is_another = has_other_leases and machine.enum not in ast.unparse(call)
                written = set() if is_another else columns_of(call, [], scope)
            else:
                continue
            if written & {*machine.state, UNKNOWN}:
                lines.add(call.lineno)
    return [f"{path}:{line}" for line in sorted(lines)]


def name_of(node):
    return getattr(node, "attr", None) or getattr(node, "id", None)


def names_of(table, scope):
    """With the variable of any loop over several tables."""
    loops = [node for node in ast.walk(scope) if isinstance(node, ast.For | ast.comprehension)]
    over_it = [loop for loop in loops if table in map(name_of, getattr(loop.iter, "elts", []))]
    return {table, f"tables.{table}", *(ast.unparse(loop.target) for loop in over_it)}


def keys_in(node):
    dicts = [each for each in ast.walk(node) if isinstance(each, ast.Dict)]
    return {key.value for each in dicts for key in each.keys if isinstance(key, ast.Constant)}


def columns_of(call, mappings, scope):
    columns = {keyword.arg for keyword in call.keywords if keyword.arg}
    literals = {
        name_of(node.targets[0]): node.value
        for node in ast.walk(scope)
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Dict)
    }
    for mapping in [*mappings, *(keyword.value for keyword in call.keywords if not keyword.arg)]:
        if isinstance(literal := literals.get(name_of(mapping), mapping), ast.Dict):
            columns |= keys_in(literal)
        elif name_of(getattr(mapping, "func", mapping)) not in HOLD_NO_STATE:
            columns.add(UNKNOWN)
    return columns


@pytest.mark.parametrize("machine", [EVALUATIONS, ACTIONS], ids=lambda machine: machine.table)
def test_only_its_owner_changes_a_state(machine):
    files = [file for package in PACKAGES for file in (CHECKOUT / package).rglob("*.py")]
    sources = {file.relative_to(CHECKOUT).as_posix(): file.read_text("utf-8") for file in files}
    assert trespasses(machine, "elsewhere.py", sources.pop(machine.owner))
    assert [place for path, source in sources.items() for place in trespasses(machine, path, source)] == []


@pytest.mark.parametrize(
    ("machine", "path", "code"),
    [
        (EVALUATIONS, "vedette/holds/state.py", "evaluations.update().where(which).values(status='held')"),
        (EVALUATIONS, "vedette/holds/state.py", "sa.update(evaluations).values({'due_at': now})"),
        (EVALUATIONS, "vedette/holds/state.py", "evaluations.update().values(**given)"),
        (EVALUATIONS, "vedette/holds/state.py", "connection.execute(evaluations.update(), [{'stage': 'rules'}])"),
        (EVALUATIONS, "vedette/holds/state.py", "for each in (evaluations, actions): each.update().values(due_at=now)"),
        (EVALUATIONS, "vedette/mirror/versions.py", "insert_many(connection, evaluations, rows)"),
        (EVALUATIONS, "vedette/backfills/plan.py", "upsert(connection, evaluations)"),
        (EVALUATIONS, "evaluators/judge/stage.py", "lease.finish(connection, status='matched')"),
        (EVALUATIONS, "vedette/backfills/direct.py", "self._lease.finish(connection, **outcome)"),
        (EVALUATIONS, "vedette/backfills/jobs.py", "lease.finish(connection, status=EvaluationStatus.FAILED)"),
        (ACTIONS, "vedette/briefings/delivery.py", "actions.insert().values(kind='briefing')"),
        (ACTIONS, "vedette/operations/retry.py", "actions.update().values(state='pending')"),
        (ACTIONS, "vedette/ledger/stage.py", "lease.finish(connection, state='done')"),
        (ACTIONS, "vedette/workflows/stage.py", "lease.update(connection, state=ActionState.DONE)"),
    ],
)
def test_another_writer_is_noticed(machine, path, code):
    assert trespasses(machine, path, f"def change():\n    {code}") == [f"{path}:2"]
