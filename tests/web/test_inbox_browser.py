"""The inbox in a real browser."""

from playwright.sync_api import expect

from tests.support.feeds import entry, rss
from tests.support.inbox import TOKENS, visiting
from tests.support.managing import priced
from tests.support.model_server import PATH, completion, verdict
from tests.support.pages import typed
from tests.support.server import HANG_UP, Reply
from tests.support.workflows import post
from tests.support.workspace import TICKETS

MARKUP = "</title></textarea></pre>\"'><img id=injected src=x onerror=alert(1)><script>alert(2)</script>"
SCRIPT_LINK = "javascript:alert(3)"


def judge_by_condition(request):
    """An item matches if it holds the condition's word in capitals."""
    *earlier, item = (message["content"] for message in request.json["messages"])
    word = "REFUND" if "asks for a REFUND" in "".join([*earlier, item]) else "OUTAGE"
    return completion(verdict(f"{word}!" in item, reason=f"Looked for {word}."))


def test_from_adding_a_watch_to_an_alert_feedback_a_trial_and_an_approval(
    browser, sqlite_project, site, model, receiver
):
    project, posts = sqlite_project, [entry("0", title="Welcome")]
    model.routes[PATH] = judge_by_condition
    site.routes["/feed"] = lambda request: rss(*posts)
    project.write(
        "vedette.yaml",
        f"""# The team's watches
model: {model.config()}
inbox: {{tokens: {TOKENS}}}
workflows:
  answer:
    steps:
      - {{name: ok, type: approval, question: "Answer {{{{ item.title }}}}?", value: We are on it.}}
      - {post(receiver, body={"text": "{{ steps.ok.value }}"})}
""",
    )
    with visiting(project) as inbox, browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()

        def press(name, role="button"):
            page.get_by_role(role, name=name).first.click()

        page.goto(inbox.url)
        page.get_by_label("Your token").fill(TOKENS["ana"])
        page.keyboard.press("Enter")
        press("Add a watch", "link")
        page.get_by_label("What to watch").fill(site.url("/feed"))
        page.get_by_label("What matters").fill("It reports an OUTAGE.")
        press("Preview")
        press("Add the watch")
        expect(page.get_by_role("status")).to_contain_text("Added the watch site_watch")

        posts += [entry("1", title="OUTAGE! in Tokyo"), entry("2", title="REFUND! please")]
        project.sync()
        press("Alerts", "link")
        expect(page.get_by_role("article").get_by_role("heading")).to_have_text(["OUTAGE! in Tokyo"])
        press("Wrong")
        expect(page.get_by_role("article")).to_contain_text("Marked wrong by ana")
        assert [(mark["mark"], mark["marked_by"]) for mark in project.json("feedback")["marks"]] == [("wrong", "ana")]

        page.goto(f"{inbox.url}/watches")
        press("Try a condition", "link")
        page.get_by_label("Condition").fill("It asks for a REFUND.")
        press("Estimate the cost")
        expect(page.get_by_text("3 calls to make")).to_be_visible()
        expect(page.get_by_role("heading", name="About $")).to_be_visible()
        assert len(model.posted) == 3  # the preview's, and two changes
        press("Run the trial")
        expect(page.get_by_role("button", name="Save this condition")).to_be_visible(timeout=60_000)
        expect(page.locator("#newly_matched .name")).to_have_text(["REFUND! please"])
        expect(page.locator("#no_longer_matched .name")).to_have_text(["OUTAGE! in Tokyo"])
        press("Save this condition")
        expect(page.get_by_role("article")).to_contain_text("It asks for a REFUND.")
        assert project.path.read_text().startswith("# The team's watches\n")
        assert (len(model.posted), len(project.alerts())) == (6, 1)

        project.write("vedette.yaml", project.path.read_text().replace("site_watch:", "site_watch:\n    run: answer"))
        posts.append(entry("3", title="REFUND! now"))
        project.sync()
        press("Decisions", "link")
        expect(page.get_by_role("heading", name="Answer REFUND! now?")).to_be_visible()
        page.get_by_text("Edit or comment").click()
        page.get_by_label("Value").fill("It is on its way.")
        press("Approve")
        expect(page.get_by_text("Nothing waits for you")).to_be_visible()
        decided = page.locator("#decided li").first
        expect(decided).to_contain_text("Approved, with an edit")
        expect(decided).to_contain_text("Answer REFUND! now?")
        decided.get_by_role("link", name="REFUND! now").click()
        expect(page.get_by_role("heading", level=1)).to_have_text("REFUND! now")
        project.run()
        assert receiver.posted == [{"text": "It is on its way."}]
        assert project.column("SELECT decided_by FROM approvals") == ["ana"]


def test_a_new_member_goes_from_signing_in_to_an_alert_and_edits_and_removes_the_watch(
    browser, sqlite_project, site, model, receiver
):
    project, model.keyword = sqlite_project, "45 euros"
    project.configure(members={"allow_private": True}, model=model.config())
    token, config = project.json("token", "create", "mia")["token"], project.path.read_text()

    def sell_at(price):
        site.routes["/kettle"] = typed(priced(price), "text/html")
        project.sync()

    sell_at(80)
    with visiting(project) as inbox, browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()

        def press(name, role="button"):
            page.get_by_role(role, name=name).first.click()

        page.goto(inbox.url)
        page.get_by_label("Your token").fill(token)
        page.keyboard.press("Enter")
        press("Add a watch", "link")
        page.get_by_label("What matters").fill("It costs under 50 euros.")
        page.get_by_label("What to watch").fill(site.url("/kettle"))
        page.keyboard.press("Enter")
        expect(page.get_by_role("region", name="Preview")).to_contain_text("Of steel")
        press("Use this part: Price")
        expect(page.locator(".sample pre")).to_have_text("80 euros")
        expect(page.locator(".sample .tag")).to_have_text("No match")
        page.get_by_label("Title").fill("The kettle")
        page.get_by_label("A new webhook").fill(receiver.url("/hook"))
        press("Add the watch")
        card = page.get_by_role("article")
        expect(card).to_contain_text("This inbox and webhook")
        expect(card).to_contain_text("nothing has matched yet")

        sell_at(60)
        sell_at(45)
        [alert] = receiver.posted
        assert "45 euros" in alert["diff"]

        # The alert's link leads to its story, by way of signing in.
        press("Sign out")
        page.goto(f"{inbox.url}/sent/{alert['id']}")
        page.get_by_label("Your token").fill(token)
        page.keyboard.press("Enter")
        expect(page.locator("#version-3")).to_contain_text("webhook: sent")

        press("Watches", "link")
        press("Edit", "link")
        page.get_by_label("What matters").fill("It costs under 40 euros.")
        page.get_by_label("How often").fill("2h")
        page.keyboard.press("Enter")
        expect(card).to_contain_text("It costs under 40 euros.")
        expect(card).to_contain_text("Every 2h")
        expect(card).to_contain_text("in #price")

        card.get_by_text("Remove", exact=True).click()
        press("Yes, remove it")
        expect(page.get_by_text("Nothing is watched yet")).to_be_visible()
        sell_at("45 euros, or 44")
    assert (len(receiver.posted), project.path.read_text()) == (1, config)


def test_markup_stays_text_on_every_page_and_no_link_runs_script(browser, sqlite_project, model, receiver, site):
    project = sqlite_project
    model.routes[PATH] = lambda request: completion(
        verdict(True, reason=MARKUP, evidence=MARKUP, extracted={"said": MARKUP})
    )
    receiver.script = [HANG_UP, Reply(MARKUP, 400)]
    project.watch(TICKETS, receiver, model, run="flow", title=MARKUP, condition=MARKUP, extract={"said": "text"})
    project.configure(
        workflows={
            "flow": {
                "steps": [
                    {"name": "ok", "type": "approval", "question": "{{ item.title }}", "value": "{{ item.body }}"}
                ]
            }
        }
    )
    for price in range(3):
        project.export(
            [MARKUP, MARKUP, f"{MARKUP} {price}", SCRIPT_LINK, price], columns=("id", "title", "body", "url", "price")
        )
        project.sync(exits=None)
    assert project.json("alerts")[0]["object"]["url"] == SCRIPT_LINK
    project.vedette("backfill", "news", "--yes")
    project.configure(briefings={"morning": {"cron": "0 8 1 1 *", "notify": "hook", "title": MARKUP}})
    project.configure(destinations={"hook": project.config["destinations"]["hook"] | {"title": MARKUP}})
    project.vedette("brief", "morning", exits=None)
    project.vedette("report", "--output", str(project.folder / "report.html"))

    # Without the policy, which would hide a fault in the escaping.
    with (
        visiting(project) as inbox,
        browser.new_context(bypass_csp=True, viewport={"width": 360, "height": 700}) as context,
    ):
        page, dialogs = context.new_page(), []
        page.on("dialog", lambda dialog: (dialogs.append(dialog.message), dialog.dismiss()))
        edition = inbox.open("/briefings").page.css_first(".rows a").attributes["href"]
        paths = "/ /items /items/1 /calls/1 /watches /watches/news /trials/1 /decisions /operations /charts"
        paths += " /watches/news/edit /destinations /destinations/hook/edit"
        urls = [
            inbox.url + path
            for path in [
                *paths.split(),
                "/briefings",
                "/briefings/morning/edit",
                edition,
                "/watches/<img id=injected src=x>",
            ]
        ]
        for url in [*urls, (project.folder / "report.html").as_uri()]:
            page.goto(url)
            assert "<img id=injected" in page.locator("main").text_content(), url
            assert page.locator("#injected, img, script").count() == 0, url
            assert set(page.evaluate("[...document.links].map(a => a.protocol)")) <= {"http:"}, url
            assert page.evaluate("document.documentElement.scrollWidth") <= 360, url
        assert not dialogs
        assert page.evaluate("performance.getEntriesByType('resource')") == []


def test_the_keyboard_reaches_an_alert_and_keeps_its_place(browser_page, sqlite_project):
    project, page = sqlite_project, browser_page
    project.export(["1", "First"], ["2", "Second"])
    project.watch(existing="judge")
    project.run()

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    with visiting(project) as inbox:
        page.goto(inbox.url)
        press("Tab", "Enter", "Tab")
        expect(page.get_by_role("button", name="Mark all read")).to_be_focused()
        last = page.get_by_role("article").last
        press(*["Tab"] * 16)
        expect(last.get_by_role("button", name="Wrong")).to_be_focused()
        with page.expect_navigation():
            press("Enter")
        expect(last).to_contain_text("Marked wrong")
        press("Tab")
        expect(last.get_by_role("link").first).to_be_focused()


def test_the_policy_stops_script_and_another_site_cannot_send_a_form(browser_page, sqlite_project, site):
    project, page = sqlite_project, browser_page
    project.watch()
    project.export(["1", "First"])
    project.vedette("report", "--output", str(project.folder / "report.html"))
    with visiting(project) as inbox:
        for url in (inbox.url, (project.folder / "report.html").as_uri()):
            page.goto(url)
            page.evaluate("document.body.append(Object.assign(document.createElement('script'), {text: 'ran = true'}))")
            assert page.evaluate("[window.ran, getComputedStyle(document.body).margin]") == [None, "0px"]

        form = f'<form method="post" action="{inbox.url}/pause"><button name="name" value="news">Win</button></form>'
        site.routes["/"] = Reply(form, headers={"Content-Type": "text/html"})
        page.goto(site.url())
        page.get_by_role("button").click()
        expect(page.get_by_text("did not come from a page of the inbox")).to_be_visible()
    assert project.count("stops") == 0
