"""`render: true` and `steps`, in Chromium."""

import subprocess
import sys

import pytest

from tests.sources.browser.sites import app, html
from tests.support.inbox import visiting
from tests.support.pages import page_source, typed
from tests.support.server import Reply


def test_a_change_that_scripts_show_alerts_with_screenshots_until_they_are_forgotten(project, site, receiver):
    app(site, "Kettle: $20")
    project.watch(page_source(site, render=True), receiver)
    project.sync()
    site.routes["/data"] = "Kettle: $15"
    project.sync()
    assert [alert["diff"] for alert in receiver.posted] == ["- Kettle: $20\n+ Kettle: $15"]

    with visiting(project) as visitor:
        story = f"/items/{project.column('SELECT id FROM objects')[0]}"
        addresses = [each.attributes["src"] for each in visitor.open(story).page.css("#version-2 img")]
        before, after = (visitor.get(address).content for address in addresses)
        assert before != after
        assert all(picture[8:12] == b"WEBP" and len(picture) < 10_000 for picture in (before, after))
        project.vedette("forget", site.url("/page"), "--yes")
        assert [visitor.get(address).status_code for address in addresses] == [404, 404]


def test_data_that_does_not_load_is_a_failed_poll_and_the_same_page_makes_no_version(page, site):
    app(site, "Kettle: $20")
    page.watch(render=True).project.sync()
    site.routes["/data"] = Reply(status=503)
    assert "could not load `/data` (503)" in page.project.sync(exits=1)
    site.routes["/data"] = "Kettle: $20"
    page.project.sync()
    assert page.project.count("object_versions") == 1


def test_it_reads_what_is_shown(page, looked_up):
    values = {
        "zip": {"select": "#zip", "attribute": "value"},
        "is_ticked": {"select": "#box[checked]", "type": "presence"},
    }
    page.watch(render=True, values=values).shows(
        html("""<style>.gone { display: none } .blank { visibility: hidden } #back { display: block }</style>
        <main><p class="gone">Sold out</p><p class="blank">Blank</p><p id="back" hidden>In stock – 5 €</p>
        <div style="visibility: hidden">Outer <p class="hidden" style="visibility: visible">Inner</p></div>
        <div id="host"><b slot="name">Kettle</b><b>Unslotted</b></div><iframe srcdoc="<p>Framed"></iframe></main>
        <footer><form><input id="zip"><input id="box" type="checkbox"></form></footer>
        <script>host.attachShadow({mode: "open"}).innerHTML = '<p>Shadow <slot name="name"></slot></p>';
        zip.value = "10115"; box.checked = true; alert("Hello"); Node.prototype.childNodes = null</script>""")
    )
    assert page.item["body"].splitlines() == ["In stock – 5 €", "Inner", "Shadow Kettle", "Framed"]
    assert (page.item["zip"], page.item["is_ticked"]) == ("10115", True)
    assert looked_up == []


def test_steps_are_taken_at_every_poll_and_one_that_fails_is_named(page):
    shop = """<main><button id="{}" onclick="document.cookie = 'ok=1'; this.remove(); zip.hidden = false">OK</button>
        <input id="zip" hidden oninput="setTimeout(() => out.innerHTML = `<p class=price>${{this.value}}: {}`, 300)">
        <div id="out"></div></main><script>if (document.cookie) accept.remove()</script>"""
    steps = [{"click": "#accept"}, {"fill": {"select": "#zip", "text": "10115"}}, {"wait_for": ".price"}]
    page.watch(render=True, steps=steps, select=".price")
    page.shows(html(shop.format("accept", "5 €")), html(shop.format("accept", "6 €")))
    page.watch(render=True, steps=steps, select=".price", timeout="3s")
    assert "Step 1 (`click: #accept`) failed" in page.shows(html(shop.format("agree", "7 €")), exits=1)
    assert page.diffs == ["- 10115: 5 €\n+ 10115: 6 €"]


def test_turning_rendering_on_alerts_nobody(page, site):
    app(site, "Kettle: $20")
    page.watch().project.sync()
    page.watch(render=True).project.sync()
    assert (page.item["body"], page.diffs) == ("Kettle: $20", [])


def test_add_turns_rendering_on_only_for_a_page_that_needs_it(sqlite_project, site):
    app(site, "Kettle: $20")
    site.routes["/plain"] = html(f"<main>{'Words that need no script. ' * 20}</main><script>track()</script>")
    assert "Kettle: $20" in sqlite_project.vedette("add", site.url("/page")).output
    sqlite_project.vedette("add", site.url("/plain"))
    assert sqlite_project.path.read_text().count("render: true") == 1


def test_add_does_not_take_a_browser_to_a_bot_check(sqlite_project, site):
    site.routes["/page"] = html("<title>Just a moment...</title><p>One moment<script>fetch('/challenge')</script>")
    assert "bot check" in sqlite_project.vedette("add", site.url("/page"), exits=1).output
    assert {request.path for request in site.requests} == {"/page"}


@pytest.mark.thorough
def test_what_is_no_page_is_read_as_ever_and_an_error_is_a_failed_poll(page):
    page.watch(render=True).shows(typed({"up": True}, "application/json"))
    assert page.item["body"] == "up: true"
    assert "404 Not Found" in page.shows(Reply("<p>No such page", 404, {"Content-Type": "text/html"}), exits=1)


@pytest.mark.thorough
def test_screenshots_expire_with_raw(page, site):
    page.watch(render=True).shows(html("<p>One"), html("<p>Two"))
    page.project.configure(retention={"raw": "1d"})
    page.project.wait(days=2)
    page.project.run()
    with visiting(page.project) as visitor:
        assert visitor.open("/items/1").page.css("#version-2")
        assert not visitor.page.css("main img")


def test_with_no_browser_the_message_says_how_to_get_one(page, site, monkeypatch):
    app(site, "Kettle")
    assert "Correct `browser:`" in page.watch(render=True, browser="/no/chromium").project.sync(exits=1)
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr("vedette.sources.browser.program._NAMES", ["chromium"])
    assert "apt install chromium" in page.watch(render=True).project.vedette("check", exits=1).output
    monkeypatch.setitem(sys.modules, "playwright", None)
    assert "pip install '.[browser]'" in page.project.sync(exits=1)


@pytest.mark.thorough
def test_only_rendering_imports_playwright():
    imports = (
        "import sys, vedette.operations.manage.watches, vedette.sources.page.source; print('playwright' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", imports], text=True).strip() == "False"


@pytest.mark.parametrize(
    ("settings", "remedy"),
    [
        ({"steps": [{"click": "a"}]}, "Add `render: true`"),
        ({"render": True, "steps": [{"click": None}]}, "in quotes"),
        ({"render": True, "steps": [{"click": "a", "wait_for": "b"}]}, "its own `-`"),
    ],
)
def test_a_mistake_in_the_steps_names_its_remedy(page, settings, remedy):
    assert remedy in page.watch(**settings).project.vedette("check", exits=2).output
