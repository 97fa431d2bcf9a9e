"""The state follows an edit of `database:`."""

from contextlib import ExitStack, closing

import psycopg2
import pytest
import sqlalchemy as sa

from tests.support.postgres import new_database
from tests.support.server import Gate, Reply, free_ports
from tests.support.workspace import Workspace, eventually

ROWS = [["1", "a"], ["2", "b"], ["3", "c"], ["4", "d"]]


@pytest.fixture
def urls(request):
    """Gives the `database:` for a name. One that starts with `pg` is an empty PostgreSQL database."""
    made = {"default": None}
    with ExitStack() as stack:

        def url(name):
            if name not in made and name.startswith("pg"):
                plain = stack.enter_context(new_database(request.getfixturevalue("postgres_server")))
                parsed = sa.make_url(plain)
                made[name] = parsed.set(password=parsed.password or "planted").render_as_string(hide_password=False)
            return made.get(name, f"sqlite:///{name}")

        yield url


def use(project, database):
    project.database = database
    project.configure()


def start(folder, database, receiver):
    """One alert has been sent, and another is pending."""
    project = Workspace(folder, database)
    receiver.script = [Reply(), Reply(status=429)]
    project.watch(receiver=receiver, existing="judge")
    project.export(*ROWS[:2])
    project.sync(exits=1)
    return project


@pytest.mark.parametrize(
    "route",
    ["state.db pg state.db", "default state.db default", "state.db other.db pg", "pg default pg", "pg pg2 state.db"],
)
def test_the_state_moves_each_time(tmp_path, urls, receiver, route):
    first, *later = route.split()
    project = start(tmp_path, urls(first), receiver)
    for count, name in enumerate(later, 3):
        use(project, urls(name))
        project.export(*ROWS[:count])
        assert "Moving the state" in project.sync()
        assert project.count("objects") == project.json("status")["sources"]["things"]["objects"] == count
    assert sorted(receiver.posted_ids) == ["1", "2", "2", "3", "4"]
    assert len({alert["id"] for alert in receiver.posted}) == 4


@pytest.mark.parametrize("target", ["pg", "other.db"])
def test_a_report_reads_the_state_where_it_is_and_moves_nothing(tmp_path, urls, receiver, target):
    project = start(tmp_path, urls("state.db"), receiver)
    use(project, urls(target))
    assert "still in sqlite:///state.db" in project.vedette("check").output
    assert project.problems() == [("unsent", 1)]
    assert not (tmp_path / "other.db").exists()
    if target == "pg":
        with closing(psycopg2.connect(urls("pg"))) as connection, connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM pg_namespace WHERE nspname = 'vedette'")
            assert not cursor.fetchall()
    use(project, urls("state.db"))
    assert "Moving" not in project.sync()
    assert sorted(receiver.posted_ids) == ["1", "2", "2"]


def test_the_state_follows_a_variable_and_no_password_is_stored(tmp_path, urls, receiver, monkeypatch):
    monkeypatch.setenv("STATE", urls("pg"))
    project = start(tmp_path, "${STATE}", receiver)
    monkeypatch.setenv("STATE", urls("pg2"))
    output = project.sync()
    assert sorted(receiver.posted_ids) == ["1", "2", "2"]

    monkeypatch.setenv("STATE", urls("pg"))  # as in a process that was started earlier
    refusal = project.sync(exits=2)
    assert "only an old copy" in refusal
    assert sa.make_url(urls("pg2")).database in refusal
    stored = [path.read_text(errors="replace") for path in tmp_path.rglob("*") if path.is_file()]
    told = [output, refusal, *project.column("SELECT config_digest FROM installation")]
    assert not any(f":{sa.make_url(urls('pg')).password}@" in text for text in (*stored, *told))


def test_a_state_that_cannot_be_reached_is_not_replaced_by_a_new_baseline(tmp_path, urls, receiver):
    project = start(tmp_path, urls("pg"), receiver)
    (note,) = (tmp_path / ".vedette").glob("*.database")
    note.write_text(note.read_text().replace(f":{sa.make_url(urls('pg')).port}/", f":{free_ports(1)[0]}/"))
    use(project, None)
    refusal = project.sync(exits=1)
    assert "cannot be moved" in refusal

    for path in note.parent.glob(refusal.strip().rpartition("/")[2]):
        path.unlink()
    project.sync()
    assert project.count("objects") == 2


def test_a_database_with_a_state_of_its_own_is_not_overwritten(tmp_path, receiver):
    other = Workspace(tmp_path / "other", f"sqlite:///{tmp_path}/other.db")
    other.export(["9", "z"])
    other.watch()
    other.sync()
    project = start(tmp_path, None, receiver)
    use(project, other.database)
    assert "stays there, with its pending work" in project.sync()
    assert "9" in project.column("SELECT external_id FROM objects")


def test_a_second_config_with_its_own_file_is_a_project_of_its_own(tmp_path, receiver):
    project = start(tmp_path, None, receiver)
    second = Workspace(tmp_path, "sqlite:///second.db")
    second.path = tmp_path / "second.yaml"
    second.watch()
    assert "Moving" not in second.sync()
    project.sync()
    assert sorted(receiver.posted_ids) == ["1", "2", "2"]


def test_a_file_that_was_renamed_by_hand_is_used_as_it_is(tmp_path, receiver):
    project = start(tmp_path, "sqlite:///state.db", receiver)
    (tmp_path / "state.db").rename(tmp_path / "renamed.db")
    use(project, "sqlite:///renamed.db")
    assert "state" not in project.sync()
    assert sorted(receiver.posted_ids) == ["1", "2", "2"]


def test_a_send_that_is_under_way_keeps_its_receipt(tmp_path, urls, receiver):
    project, gate, log = Workspace(tmp_path, urls("pg")), Gate(Reply()), tmp_path / "worker.log"
    receiver.script = [gate]
    project.watch(receiver=receiver, existing="judge")
    project.export(ROWS[0])
    worker = project.fork("worker", "--no-marts", log=log)
    try:
        gate.wait_until_reached()
        use(project, urls("pg2"))
        eventually(lambda: "Waiting for the calls" in log.read_text(), 60)
        gate.opened.set()
        eventually(lambda: "Working again" in log.read_text(), 60)
    finally:
        gate.opened.set()
        worker.terminate()
        worker.wait()
    assert (project.column("SELECT state FROM actions"), receiver.posted_ids) == (["done"], ["1"])


def test_forget_names_each_copy_that_a_move_has_left(tmp_path, receiver):
    project = start(tmp_path, None, receiver)
    for name in ("second.db", "third.db"):
        use(project, f"sqlite:///{name}")
        project.sync()
    notes = project.json("forget", "things:1", "--yes")["notes"]
    assert [note.split()[0] for note in notes] == ["sqlite:///.vedette/vedette.db", "sqlite:///second.db"]
