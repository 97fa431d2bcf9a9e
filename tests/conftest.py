import os
import signal
from contextlib import nullcontext

import pytest

from tests.support import shortcuts
from tests.support.browser import running_browser
from tests.support.dovecot import Account, running_dovecot
from tests.support.github import GitHub
from tests.support.model_server import ModelServer
from tests.support.needs import absent
from tests.support.postgres import new_database
from tests.support.relay import Relay
from tests.support.server import Server
from tests.support.smtp_server import SmtpServer
from tests.support.workspace import Workspace

os.environ["DAGSTER_DISABLE_TELEMETRY"] = "1"
os.environ.pop("VEDETTE_CONFIG", None)
# A shell's background job ignores SIGINT. Dagster copies that to SIGTERM, and then cannot end its own children.
signal.signal(signal.SIGINT, signal.default_int_handler)
_ALWAYS_ON_BOTH = {
    f"test_{name}"
    for name in ("costs", "crashes", "fairness", "database", "database_faults", "delivery", "mirror", "tallies")
}


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="also run what CI has no time for")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("thorough"):
        config.hook.pytest_deselected(items=[each for each in items if _can_wait(each)])
        items[:] = [each for each in items if not _can_wait(each)]


def _can_wait(item):
    database = getattr(item, "callspec", None) and item.callspec.params.get("project")
    has_twin = database == "sqlite" and os.environ.get("VEDETTE_TEST_POSTGRES")
    return item.get_closest_marker("thorough") or (has_twin and item.path.stem not in _ALWAYS_ON_BOTH)


@pytest.fixture(scope="session", autouse=True)
def _shortcuts(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        shortcuts.share_compiled_statements(patch)
        shortcuts.copy_new_sqlite_databases(patch, tmp_path_factory.mktemp("template") / "vedette.db")
        shortcuts.let_each_stage_finish_first(patch)
        shortcuts.collect_garbage_less_often()
        yield


@pytest.fixture(scope="session")
def postgres_server():
    server = os.environ.get("VEDETTE_TEST_POSTGRES")
    if not server:
        absent("set VEDETTE_TEST_POSTGRES to the URL of a PostgreSQL server that may create databases")
    return server


@pytest.fixture(scope="session")
def _copy_of_migrated_postgres(postgres_server):
    with shortcuts.migrated_postgres(postgres_server) as copy:
        yield copy


@pytest.fixture
def postgres_url(postgres_server):
    """A new, empty database."""
    with new_database(postgres_server) as url:
        yield url


@pytest.fixture(params=["sqlite", "postgresql"])
def project(request, tmp_path):
    """For tests of state, which run on both databases."""
    is_sqlite = request.param == "sqlite"
    with nullcontext() if is_sqlite else request.getfixturevalue("_copy_of_migrated_postgres")() as url:
        yield Workspace(tmp_path, url)


@pytest.fixture
def sqlite_project(tmp_path):
    return Workspace(tmp_path)


@pytest.fixture
def github(sqlite_project):
    with GitHub(sqlite_project.now) as server:
        yield server


@pytest.fixture
def site():
    with Server() as server:
        yield server


@pytest.fixture
def receiver():
    with Server(default_status=200) as server:
        yield server


@pytest.fixture
def model():
    with ModelServer() as server:
        yield server


@pytest.fixture(scope="module")  # while it runs, its event loop keeps other tests from starting their own
def browser():
    with running_browser() as chromium:
        yield chromium


@pytest.fixture
def browser_page(browser):
    with browser.new_context() as context:
        yield context.new_page()


@pytest.fixture(scope="session")
def dovecot():
    with running_dovecot() as server:
        yield server


@pytest.fixture
def imap_account(dovecot):
    account = Account(dovecot)
    with account.client:
        yield account


@pytest.fixture
def imap_relay(dovecot):
    with Relay(dovecot.plain_port) as relay:
        yield relay


@pytest.fixture
def smtp_server(tmp_path):
    server = SmtpServer(tmp_path)
    server.start()
    yield server
    server.stop()
