"""`improve`."""

import re

from tests.support.model_server import PATH, completion, error
from tests.support.searching import places_of
from tests.trials.world import judging, label
from vedette.config.load import load_config

TITLES = {f"t{n}": f"ALARM {'FIRE' if n < 6 else 'drill'} number{n}x" for n in range(20)}
IMPROVE = ("improve", "news", "--yes")


def set_up(project, model, *proposals):
    asked = judging(project, model, "An ALARM.", TITLES, proposals)
    label(project, {name: "FIRE" in title for name, title in TITLES.items()}, note="Checked")
    return asked


def watch(project):
    return load_config(project.path).config.watches["news"]


def test_it_is_scored_on_unseen_labels_and_saved_only_on_a_yes(project, model):
    useless, good = {"condition": "A FLOOD.", "examples": []}, {"condition": "A real FIRE.", "examples": [1, 99]}
    asked = set_up(project, model, useless, good, {"condition": "A FIRE ${HOME}", "examples": []})
    estimate = project.json("improve", "news", exits=2)["estimate"]
    assert model.posted == []

    report = project.json(*IMPROVE, exits=0)
    assert (report["better"], report["saved"], report["condition"]) == (True, False, "A real FIRE.")
    assert watch(project).condition == "An ALARM."
    seen = {f"t{number}" for number in re.findall(r"number(\d+)x", asked[0])}
    assert set(re.findall(r"note: Checked (\w+)", asked[0])) == seen
    assert (len(seen), report["comparison"]["labelled"]) == (10, 10)
    assert seen.isdisjoint(each["id"] for each in report["comparison"]["disagreements"])
    paid = len(model.posted)
    assert project.count("llm_calls") == paid <= estimate["calls"]

    assert "Saved." in project.vedette(*IMPROVE, "--save").output
    assert (watch(project).condition, watch(project).examples.model_dump()) == ("A real FIRE.", report["examples"])
    assert "0 calls to make" in project.vedette("compare", "news").output
    assert len(model.posted) == paid

    (word,) = re.findall(r"number\d+x", report["examples"]["ignore"][0])
    project.vedette("forget", f"t{word[6:-1]}", "--yes")
    assert watch(project).examples.ignore == []
    assert places_of(project, word) == set()


def test_a_proposal_that_only_fits_what_it_saw_is_no_better(sqlite_project, model):
    project = sqlite_project
    proposal = {"condition": "A FLOOD.", "examples": []}
    titles = {name: f"{title} {'KEY' + 'ABCDEF'[n] if n < 6 else ''}" for n, (name, title) in enumerate(TITLES.items())}
    asked = judging(project, model, "An ALARM.", titles, [proposal])
    label(project, {name: "FIRE" in title for name, title in titles.items()})
    answer = model.routes[PATH]

    def learning_by_heart(request):
        if "Reword" in request.json["messages"][0]["content"]:
            proposal["condition"] = " or ".join(re.findall(r"KEY\w", request.json["messages"][1]["content"]))
        return answer(request)

    model.routes[PATH] = learning_by_heart
    said = project.vedette(*IMPROVE, "--save").output
    assert (len(asked), proposal["condition"].count("KEY")) == (1, 3)
    assert "No better. On 10 labels that it never saw, F1 goes from 0.46 to 0.00." in said
    assert watch(project).condition == "An ALARM."


def test_what_it_lacks_is_named_and_an_outage_is_no_result(sqlite_project, model):
    project = sqlite_project
    judging(project, model, "An ALARM.", TITLES)
    assert "needs labels on at least 4 matches" in project.vedette(*IMPROVE, exits=2).output
    label(project, {name: "FIRE" in title for name, title in TITLES.items()})
    answer = model.routes[PATH]

    def failing(request):  # two items that it never answers do not keep it from asking for proposals
        if "Reword" in str(request.json):
            return error(503)
        is_stuck = request.json["messages"][-1]["content"] in list(dict.fromkeys(model.items_seen))[:2]
        return completion("{", "length") if is_stuck else answer(request)

    model.routes[PATH] = failing
    assert "proposed nothing" in project.vedette(*IMPROVE, exits=1).output
    assert project.count("evaluations WHERE status = 'failed'") == 2
    project.configure(model=None)
    assert "Set `model:`" in project.vedette(*IMPROVE, exits=2).output
