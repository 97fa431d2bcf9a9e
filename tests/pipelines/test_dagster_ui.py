"""Dagster's real webserver, as `up` starts it, refuses the pages of other sites."""

from contextlib import suppress

import httpx
import pytest

from tests.support.server import free_ports
from tests.support.workspace import Workspace, eventually
from vedette.config.load import load_config
from vedette.supervisor.services import dagster_services

QUERY = {"query": "{version}"}
NAMED = "dagster.example.com"
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
    "Sec-WebSocket-Protocol": "graphql-ws",
}


@pytest.fixture(scope="module")
def ui(tmp_path_factory):
    project, (port,) = Workspace(tmp_path_factory.mktemp("ui")), free_ports(1)
    project.configure(inbox={"dagster_url": f"https://{NAMED}/"})
    project.run()
    webserver = dagster_services(load_config(project.path), project.folder / "code", "127.0.0.1", port)[2]
    (webserver.log_path.parent / "workspace.yaml").write_text("load_from: []")
    webserver.start()
    try:
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60) as client:

            def is_serving():
                assert not webserver.has_died(), webserver.last_words()
                with suppress(httpx.ConnectError):
                    return client.get("/server_info")

            eventually(is_serving)
            yield client
    finally:
        webserver.stop()


def statuses(ui, headers):
    """Of a page, a query and a subscription."""
    with ui.stream("GET", "/graphql", headers=UPGRADE | headers) as socket:
        subscribed = socket.status_code
    page, query = ui.get("/runs", headers=headers), ui.post("/graphql", json=QUERY, headers=headers)
    return page.status_code, query.status_code, subscribed


def test_its_own_pages_and_programs_are_served(ui):
    own = str(ui.base_url).rstrip("/")
    for headers in ({}, {"Origin": own}, {"Host": "localhost:3000"}, {"Host": NAMED}, {"Origin": f"https://{NAMED}"}):
        assert statuses(ui, headers) == (200, 200, 101), headers


def test_a_foreign_host_is_refused(ui):
    for host in ("other.example", "localhost.other.example:3000", "other.example@127.0.0.1"):
        assert statuses(ui, {"Host": host, "Origin": f"http://{host}"}) == (421, 421, 403), host
    assert "inbox.dagster_url" in ui.get("/", headers={"Host": "other.example"}).text


def test_another_site_can_link_to_a_page_and_do_nothing_else(ui):
    for origin in ("http://other.example", "null", "http://127.0.0.1:1"):
        assert statuses(ui, {"Origin": origin}) == (403, 403, 403), origin
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert ui.get("/runs", headers=link).status_code == 200
    assert ui.get("/graphql", params=QUERY, headers=link).status_code == 403
    assert ui.get("/runs", headers=link | {"Sec-Fetch-Dest": "iframe"}).status_code == 403
