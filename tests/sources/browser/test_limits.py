"""What a page or a browser that goes wrong can cost."""

import contextlib
import threading

import psutil
import pytest

from tests.sources.browser.sites import html
from tests.support.pages import page_source
from tests.support.server import Gate
from tests.support.workspace import eventually


def browsers_of(process):
    found = []
    for each in process.children(recursive=True):
        with contextlib.suppress(psutil.Error):
            found += [each] if "--remote-debugging-pipe" in each.cmdline() else []
    return found


def is_running(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def test_a_hung_page_and_a_dead_browser_each_cost_one_poll(page):
    def kill(_):
        for browser in browsers_of(psutil.Process()):
            with contextlib.suppress(psutil.NoSuchProcess):
                browser.kill()
        return html("<p>Two")

    page.watch(render=True).shows(html("<p>One"))
    assert "browser" in page.shows(kill, exits=1)
    hanging = "<p>Two<script>const request = new XMLHttpRequest(); request.open('GET', '/never', false); request.send()"
    page.site.routes["/never"] = lambda _: page.site.closing.wait(60) and ""
    assert "not ready within 2s" in page.watch(render=True, timeout="2s").shows(html(f"{hanging}</script>"), exits=1)
    page.watch(render=True).shows(html("<p>Three"))
    assert page.diffs == ["- One\n+ Three"]


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("script", "timeout", "cause"),
    [
        ("for (;;);", "5s", "not ready within"),
        ("const all = []; setInterval(() => all.push(new Uint8Array(2e8).fill(1)), 10)", "60s", "GB of memory"),
    ],
)
def test_a_page_is_held_to_its_time_and_memory(page, script, timeout, cause):
    shown = html(f"<p>Loading<script>{script}</script>")
    assert cause in page.watch(render=True, timeout=timeout).shows(shown, exits=1)
    page.watch(render=True).shows(html("<p>Well"))


@pytest.mark.thorough
def test_no_browser_outlives_a_killed_process(page, site):
    site.routes["/page"] = html("<p>One<script>fetch('/running'); setTimeout(() => { for (;;); }, 200)</script>")
    site.routes["/running"] = gate = Gate("")
    with page.watch(render=True).project.spawn("run", "--no-marts") as run:
        gate.wait_until_reached()
        started = psutil.Process(run.pid).children(recursive=True)
        assert browsers_of(psutil.Process(run.pid))
        run.kill()
    eventually(lambda: not any(map(is_running, started)), seconds=60)
    gate.opened.set()


def test_rendered_pages_leave_plain_polls_their_threads(sqlite_project, site, other, monkeypatch):
    polled = threading.Event()

    def slow_browser(*_):
        assert polled.wait(20)

    monkeypatch.setattr("vedette.sources.page.source.render", slow_browser)
    monkeypatch.setattr("vedette.polling.capacity._MOST_AT_WORK", 2)
    site.routes["/page"], other.routes["/page"] = "<p>Rendered", lambda _: polled.set() or "<p>Plain"
    addresses = [site.url(f"/page?{number}") for number in range(4)]
    sources = {"slow": page_source(site, urls=addresses, render=True, priority="high"), "quick": page_source(other)}
    watches = {"news": {"source": list(sources)}}
    sqlite_project.configure(sources=sources, watches=watches, hosts={"127.0.0.1": {"concurrency": 4}})
    sqlite_project.run()
    assert len(sqlite_project.items()) == 5
