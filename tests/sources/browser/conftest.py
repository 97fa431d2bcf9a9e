import shutil
import socket

import pytest

from tests.support.needs import absent
from tests.support.pages import WatchedPage
from tests.support.server import Server


@pytest.fixture(scope="package", autouse=True)
def _chromium():
    if not (shutil.which("chromium") or shutil.which("chromium-browser")):
        absent("install Chromium")
    yield
    from vedette.sources.browser.chromium import close_browsers

    close_browsers()


@pytest.fixture(autouse=True)
def looked_up(monkeypatch):
    """The names that were asked for. Those under .inside.test are loopback, and no other exists."""
    names, real = [], socket.getaddrinfo

    def loopback_only(host, *more, **named):
        if host != "127.0.0.1":
            names.append(host)
            if not host.endswith(".inside.test"):
                raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return real("127.0.0.1", *more, **named)

    monkeypatch.setattr(socket, "getaddrinfo", loopback_only)
    return names


@pytest.fixture
def page(sqlite_project, site, receiver):
    return WatchedPage(sqlite_project, site, receiver)


@pytest.fixture
def other():
    with Server(default_status=200) as server:
        yield server
