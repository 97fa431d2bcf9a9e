"""The judge that needs no key, with its real models."""

import sys

import pytest

from tests.support.needs import absent
from vedette.config.watches import Examples
from vedette.core.domain import Change, Item
from vedette.evaluators.judge.base import Brief
from vedette.evaluators.judge.directions import movements
from vedette.evaluators.judge.languages import is_english
from vedette.evaluators.judge.local import LocalJudge
from vedette.evaluators.judge.readers import LANGUAGES
from vedette.evaluators.judge.statements import statements_of

OUTAGE = "The customer reports a production outage."
BODY = ("id", "title", "body")


def download(language):
    try:
        return [model.paths() for model in language.models]
    except Exception as error:
        absent(f"the local judge's model could not be downloaded: {error}")


@pytest.fixture
def local(sqlite_project):
    download(LANGUAGES["English"])
    return sqlite_project


def outcomes(local, watch="news"):
    query = "SELECT external_id, status FROM evaluations JOIN objects ON objects.id = object_id"
    return dict(local.rows(f"{query} WHERE watch = '{watch}' ORDER BY evaluations.id"))


def test_the_starter_matches_without_a_key_and_says_that_it_is_rough(local):
    local.vedette("init")
    assert "rough" in local.run()
    assert sorted(local.alerts()) == [("T-1002", "created"), ("T-1003", "created")]
    assert outcomes(local, "outages")["T-1001"] == "unmatched"


def test_a_denial_is_no_match_and_what_needs_inference_is_not_a_no(local):
    local.watch(condition=OUTAGE, existing="judge")
    local.export(
        ["denied", "There was no production outage, all is well."],
        ["implied", "Nobody can log in, every page returns a 500 error."],
        ["stated", "Production has been down for an hour."],
    )
    local.run()
    found = outcomes(local)
    assert (found["denied"], found["stated"]) == ("unmatched", "matched")
    assert found["implied"] in ("matched", "unsure")


def test_a_price_that_rises_and_falls_again_alerts_for_the_rise(local, site):
    local.watch({"type": "page", "urls": [site.url("/")]}, condition="A price rises.")
    for price, year in (("$10", 2025), ("$12", 2025), ("$10", 2025), ("$10", 2026)):
        page = f"<title>Pricing</title><h2>Pro</h2><p>{price} a month</p><p>Copyright {year}</p>"
        site.routes["/"] = page
        local.sync()
        local.wait(days=2)
    [alert] = local.json("alerts")
    assert "increased from $10 to $12" in alert["verdict"]["reason"]


def test_a_new_plan_or_a_discount_is_not_known_to_be_a_rise(local):
    local.watch(condition="A price rises.")
    plans = "Basic\n$10 per month\nSave 10%"
    changed = {
        "plan": f"{plans}\nEnterprise: $99 per month",
        "discount": plans.replace("10%", "20%"),
        "notice": f"{plans}\nAll prices up by $2",
    }
    for bodies in (dict.fromkeys(changed, plans), changed):
        local.export(*([name, "Pricing", body] for name, body in bodies.items()), columns=BODY)
        local.sync()
    assert outcomes(local) == {"plan": "unsure", "discount": "unsure", "notice": "matched"}


def test_old_sets_of_labels_are_let_go():
    judge, change = LocalJudge(), Change("created", Item("1", "Title"))
    first = (("The first label", True),)
    judge.questions(Brief(OUTAGE, Examples(), lessons=first), change)
    held = sys.getrefcount(first)
    for number in range(100):
        judge.questions(Brief(OUTAGE, Examples(), lessons=((f"Label {number}", True),)), change)
    assert sys.getrefcount(first) == held - 1


def test_a_field_is_judged_by_its_name_and_direction(local):
    local.watch(condition="Tell me when a price rises")
    columns = ("id", "title", "price", "stock")
    local.export(*([name, "Kettle", 10, 5] for name in ("dearer", "cheaper", "restocked")), columns=columns)
    local.run()
    local.export(
        ["dearer", "Kettle", 12, 5], ["cheaper", "Kettle", 8, 5], ["restocked", "Kettle", 10, 9], columns=columns
    )
    local.sync()
    assert local.alerts() == [("dearer", "updated")]


def test_an_item_that_met_the_condition_before_an_unrelated_edit_is_unsure(local):
    local.watch(condition=OUTAGE)
    for status in ("open", "pending"):
        local.export(["1", "Help", "Production is down for all our users.", status], columns=(*BODY, "status"))
        local.sync()
    assert outcomes(local) == {"1": "unsure"}


def test_a_name_that_joins_a_long_policy_is_read_under_its_heading(local):
    local.watch(condition="A new subprocessor is added.")
    clauses = "\n".join(f"Clause {n} applies to all customers." for n in range(2000))
    for names in ("Acme Ltd\nBeta Inc", "Acme Ltd\nBeta Inc\nGamma GmbH", "Acme Ltd\nBeta Inc"):
        local.export(["1", "Policy", f"{clauses}\nSubprocessors\n{names}"], columns=BODY)
        local.sync()
    assert (local.alerts(), local.count("llm_calls")) == ([("1", "updated")], 2)


def test_what_it_did_not_read_to_the_end_is_unsure(local):
    local.watch(condition=OUTAGE, existing="judge")
    local.export(["1", "Menu", "Every dish comes with a complimentary beverage. " * 400], columns=BODY)
    local.run()
    [(status, unread_parts)] = local.rows("SELECT status, unread_parts FROM evaluations")
    assert (status, unread_parts > 0) == ("unsure", True)


@pytest.mark.parametrize("teacher", ["examples", "labels"])
def test_it_learns_what_the_condition_leaves_unsaid(local, teacher):
    plain = {"source": "things", "existing": "judge", "condition": "Someone asks for a repair."}
    known = {"cold": "The radiators in my flat are ice cold", "bike": "Could you repair my bicycle?"}
    examples = {"examples": {"match": [known["cold"]], "ignore": [known["bike"]]}} if teacher == "examples" else {}
    local.watch()
    local.configure(watches={"plain": plain, "taught": plain | examples})
    local.export(*known.items())
    local.run()
    if teacher == "labels":
        local.vedette("feedback", "cold", "--missed", "--watch", "taught")
        local.vedette("feedback", "bike", "--wrong", "--watch", "taught")

    new = {"heater": "The radiator in my flat stays cold", "cycle": "Can you repair my bicycle, please?"}
    local.export(*known.items(), *new.items(), ["door", "Please send someone to repair the front door."])
    local.sync()

    for watch, expected in (("plain", {"cycle", "door"}), ("taught", {"heater", "door"})):
        assert {name for name, status in outcomes(local, watch).items() if status == "matched"} - {*known} == expected


def test_a_label_on_an_update_teaches_about_the_change_that_mattered(local):
    local.watch(condition="The ticket is closed.")

    def tickets(**changed):
        rows = ([name, "Ticket", *changed.get(name, ("Kim", "open"))] for name in ("first", "second", "third"))
        local.export(*rows, columns=("id", "title", "agent", "status"))
        local.sync()

    tickets()
    tickets(first=("Lee", "wontfix"))
    assert local.alerts() == []
    local.vedette("feedback", "first", "--missed")
    tickets(first=("Lee", "wontfix"), second=("Lee", "open"), third=("Kim", "wontfix"))
    assert [name for name, _ in local.alerts() if name != "first"] == ["third"]


@pytest.mark.thorough
def test_it_reads_other_languages(local):
    download(LANGUAGES["other"])
    local.watch(condition="売上が減少した。", existing="judge")
    local.export(["fell", "売上高は前年より10%減少しました。"], ["rose", "売上高は前年より10%増加しました。"])
    local.run()
    assert outcomes(local) == {"fell": "matched", "rose": "unmatched"}


def test_a_script_that_it_cannot_read_is_left_for_a_model(sqlite_project, model):
    sqlite_project.watch(condition="Something is broken.", existing="judge")
    sqlite_project.export(["1", "სერვერი არ მუშაობს"])
    assert "cannot read the script" in sqlite_project.run(exits=1)

    model.keyword = "სერვერი"
    sqlite_project.watch(model=model, existing="judge")
    sqlite_project.vedette("retry")
    sqlite_project.run()
    assert sqlite_project.alerts() == [("1", "created")]


@pytest.mark.parametrize("variable", ["VEDETTE_LOCAL_MODEL", "VEDETTE_ENGLISH_MODEL"])
def test_a_missing_model_is_an_outage_and_no_verdict(local, monkeypatch, variable):
    monkeypatch.setenv(variable, str(local.folder / "nowhere"))
    local.vedette("init")
    output, _ = local.spawn("run", "--no-marts").communicate()
    assert f"could not be loaded ({variable} is set, but there is no" in " ".join(output.split())
    assert local.problems() == [("unjudged", 3)]


@pytest.mark.thorough
def test_it_works_offline_from_the_users_own_folders(local, monkeypatch):
    embeddings, entailment = download(LANGUAGES["English"])
    monkeypatch.setenv("VEDETTE_ENGLISH_MODEL", str(entailment[0].parent))
    monkeypatch.setenv("VEDETTE_LOCAL_MODEL", str(embeddings[0].parent))
    monkeypatch.setenv("HF_HUB_CACHE", str(local.folder / "empty"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    local.vedette("init")
    local.spawn("run", "--no-marts").communicate()
    assert ("T-1002", "created") in local.alerts()


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("$9.99 a month", "$10.49 a month", ["The amount increased from $9.99 to $10.49."]),
        ("1.099,00 €", "999,00 €", ["The amount decreased from 1.099,00 € to 999,00 €."]),
        ("Raised $900k", "Raised $1.2M", ["The amount increased from $900k to $1.2M."]),
        ("$10", "$12 for 5 users", ["The amount increased from $10 to $12."]),
        ("-3 degrees", "-7 degrees", ["The number of degrees decreased from -3 to -7."]),
        ("Due 2026-03-01", "Due 2026-04-01", ["The date was delayed."]),
        ("© 2025", "© 2026", ["The year changed."]),
        ("$5 off", "$8 off", ["The discount increased from $5 to $8."]),
        ("$10", "€12", []),
        ("Room 3 is closed today.", "We have hired 5 people.", []),
        ("$10", "$10.00", []),
        ("v1.9 at 09:10, 1.9.2", "v1.10 at 10:00, 1.10.0", []),
    ],
)
def test_only_figures_that_can_be_compared_get_a_direction(old, new, said):
    assert list(movements(old, new)) == said


def test_nothing_of_an_item_goes_unread_but_its_addresses():
    fields = {"plan": "team", "tags": ["a", "b"], "owner": {"first_name": "Kim"}, "link": "https://example.com/1"}
    [statement] = statements_of(Change("created", Item("1", "Title", "Body.", fields=fields)))
    assert statement == "Title. Body. owner first name: Kim. tags: a, b. plan: team."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Our office has moved to Zürich, near the Café de la Gare.", True),
        ("NullPointerException in org.de.la.Parser", True),
        ("Der Server ist seit einer Stunde nicht erreichbar.", False),
        ("Le site est en panne depuis ce matin.", False),
        ("Palvelin ei vastaa, ja käyttäjät odottavat.", False),
        ("Kubernetes cluster の本番環境が停止", False),
    ],
)
def test_only_plain_signs_of_another_language_call_for_its_model(text, expected):
    assert is_english(text) == expected
