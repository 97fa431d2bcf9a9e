"""A login that `steps` make."""

import stat

import pytest

from tests.sources.browser.sites import LOG_IN, PASSWORD, Members, html
from tests.support.server import Reply


@pytest.fixture(autouse=True)
def _password(monkeypatch):
    monkeypatch.setenv("SHOP_WORD", PASSWORD)


def test_a_login_lasts_is_kept_like_a_secret_and_is_no_change_when_it_expires(page, site):
    members, project = Members(site), page.watch(render=True, steps=LOG_IN).project
    project.sync()
    members.text = "Balance: 20"
    project.sync()
    assert (members.logins, page.diffs) == (1, ["- Balance: 10\n+ Balance: 20"])

    [session], [kept] = members.sessions, (project.folder / ".vedette/browser").iterdir()
    assert stat.S_IMODE(kept.stat().st_mode) == 0o600
    files = [each for each in (project.folder / ".vedette").rglob("*") if each.is_file()]
    assert [each for each in files if session.encode() in each.read_bytes()] == [kept]
    assert not [each for each in files if PASSWORD.encode() in each.read_bytes()]
    assert session not in repr(project.contents())

    members.sessions.clear()
    members.password = "changed"
    assert "The login has expired, and logging in again failed" in project.sync(exits=1)
    members.password = PASSWORD
    project.sync()
    assert (members.logins, len(page.diffs)) == (2, 1)

    project.vedette("forget", "--source", "things", "--yes")
    assert not kept.exists()


@pytest.mark.thorough
@pytest.mark.parametrize(
    "to_strangers",
    [html("<main>Your session has expired.</main>"), Reply("<p>No", 401, {"Content-Type": "text/html"})],
)
def test_an_expiry_without_a_form_is_no_change(page, site, to_strangers):
    members = Members(site)
    page.watch(render=True, steps=LOG_IN, timeout="12s").project.sync()
    members.sessions.clear()
    members.to_strangers = to_strangers
    assert "The login has expired" in page.project.sync(exits=1)
    assert page.diffs == []


@pytest.mark.thorough
def test_an_expired_login_is_mended_within_the_poll_and_a_shown_password_is_not_stored(page, site):
    members = Members(site)
    members.text = f"Your password is {PASSWORD}"
    page.watch(render=True, steps=LOG_IN).project.sync()
    members.sessions.clear()
    page.project.sync()
    [(item, raw)] = page.project.contents()
    assert (members.logins, item.body, page.diffs) == (2, "Your password is ***", [])
    assert "screenshot" not in raw
    assert PASSWORD not in repr(raw)


@pytest.mark.thorough
@pytest.mark.parametrize("has_own_page", [True, False])
def test_a_refusal_without_a_form_is_a_failed_poll(page, site, has_own_page):
    Members(site)
    form = site.routes["/login"]
    refusal = html("<main>Sorry.</main>" if has_own_page else "<main>Wrong password.</main>")
    site.routes["/login" if has_own_page else "/page"] = lambda request: refusal if request.body else form(request)
    assert "did not accept the login" in page.watch(render=True, steps=LOG_IN).project.sync(exits=1)


def test_a_password_is_not_typed_at_another_address(page, other):
    members = Members(other)
    page.watch(render=True, steps=LOG_IN, allow_private=True)
    assert "login_hosts" in page.shows(Reply(status=302, headers={"Location": other.url("/login")}), exits=1)
    assert members.logins == 0
