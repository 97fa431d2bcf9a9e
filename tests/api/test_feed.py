"""The private Atom feed."""

import feedparser

from tests.support.api import calling, price_page, refusal, token_of


def test_its_address_opens_its_makers_alerts_and_nothing_else_until_it_is_revoked(project, shop):
    project.configure(members={"allow_private": True})
    with (
        calling(project, token_of(project, "ana")) as ana,
        ana.with_token(token_of(project, "ben")) as ben,
        ana.with_token(None) as stranger,
    ):
        ana.make("/watches", url=shop.url("/kettle"), name="kettle")
        shop.routes["/kettle"] = price_page(65, "<p>&lt;script&gt;alert(1)&lt;/script&gt; \uffff</p>")
        project.sync()
        address, other = ana.make("/feed")["url"], ben.make("/feed")["url"]
        feed = feedparser.parse(stranger.get(address).content, sanitize_html=False)
        [entry] = feed.entries
        assert (feed.bozo, feed.version) == (False, "atom10")
        assert (entry.title, entry.link) == ("kettle: Kettle", shop.url("/kettle"))
        assert "+ It costs $65.\n+ &lt;script&gt;" in entry.content[0].value
        assert feedparser.parse(stranger.get(other).content).entries == []

        key = address.partition("=")[2]
        refusal(stranger.get("/alerts", params={"key": key}), 401)
        refusal(stranger.get("/alerts.atom", headers={"Authorization": f"Bearer {key}"}), 401)
        newer = ana.make("/feed")["url"]
        refusal(stranger.get(address), 401)
        assert feedparser.parse(stranger.get(newer).content).entries[0].id == entry.id
        ana.ok("DELETE", "/feed", 204)
        refusal(stranger.get(newer), 401)
        project.vedette("token", "revoke", "ben")
        refusal(stranger.get(other), 401)


def test_one_that_was_made_without_a_token_ends_with_the_first_token(sqlite_project):
    sqlite_project.configure()
    with calling(sqlite_project) as api:
        address = api.make("/feed")["url"]
        assert api.get(address).status_code == 200
        token_of(sqlite_project, "ana")
        refusal(api.get(address), 401)
