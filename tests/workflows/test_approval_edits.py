"""What a person makes of a draft is what arrives."""

import pytest

from tests.support.inbox import visiting
from tests.support.workflows import define, post, start, the_approval, the_run

DRAFT = "Dear\u00a0Kim, 10\u202f€ for 👩\u200d💻.  \nC:\\new"
ASK = {"name": "ok", "type": "approval", "value": "{{ steps.draft.text }}"}
WRITE = {"name": "draft", "type": "llm", "prompt": "Answer {{ item.title }}"}


def sending(receiver, name="send"):
    return post(receiver, name, body={"text": "{{ steps.ok.value }}"})


def waiting(project, receiver, value=DRAFT):
    start(project, ASK | {"value": value}, sending(receiver))
    project.path.write_text(project.path.read_text().replace("\u00a0", "\\u00a0"))
    project.run()
    return the_approval(project)["id"]


@pytest.mark.parametrize("is_json", [False, True])
def test_an_edit_in_the_inbox_keeps_every_character(project, receiver, is_json):
    waiting(project, receiver, {"body": DRAFT} if is_json else DRAFT)

    with visiting(project) as visitor:
        offered = visitor.open("/decisions").page.css_first("textarea[name=value]").text()
        assert "👩\u200d💻" in offered
        visitor.press("Approve", value=offered.replace("Kim", "Ms\u00a0Lee").replace("\n", "\r\n"))
    project.run()

    edited = DRAFT.replace("Kim", "Ms\u00a0Lee")
    assert receiver.posted == [{"text": {"body": edited} if is_json else edited}]


def test_an_edit_of_what_the_terminal_showed_keeps_every_character(project, receiver):
    request = waiting(project, receiver)
    shown = project.vedette("approvals").output.partition("Then")[0]
    copied = "\n".join(line.partition("| ")[2] for line in shown.splitlines() if "| " in line)

    project.vedette("approve", request, "--value", copied.replace("Kim", "Ms\u00a0Lee"))
    project.run()

    assert receiver.posted == [{"text": DRAFT.replace("Kim", "Ms\u00a0Lee")}]


def test_an_emptied_draft_is_refused_and_an_untouched_one_is_no_edit(sqlite_project, receiver):
    project = sqlite_project
    request = waiting(project, receiver)

    with visiting(project) as visitor:
        for empty in ("", " \r\n\u00a0\u200d"):
            assert "is empty" in project.vedette("approve", request, "--value", empty, exits=2).output
            assert "is empty" in visitor.submit("/approvals", id=request, decision="approved", value=empty).text
        visitor.open("/decisions").press("Approve", value=DRAFT.replace("\n", "\r\n"))
        assert "with an edit" not in visitor.page.text()
    project.run()

    assert receiver.posted == [{"text": DRAFT}]


def quarantine_and(choice, project, *steps):
    define(project, *steps)
    project.run(exits=1)
    project.vedette("runs", choice, the_run(project)["id"])
    project.run()


def test_an_edit_is_offered_again_after_each_quarantine(project, model, receiver):
    start(project, WRITE, ASK, sending(receiver), model=model)
    project.run()
    project.vedette("approve", the_approval(project)["id"], "--value", "Better words", "--by", "support")

    for name in ("second", "third"):
        quarantine_and("continue", project, WRITE, ASK, sending(receiver, name))
        request = the_approval(project)
        assert (request["value"], request["draft"]) == ("Better words", "Draft 1")
        assert request["will_do"][0]["input"]["body"] == {"text": "Better words"}
        assert "as support edited it earlier" in project.vedette("approvals").output
        project.vedette("approve", request["id"])
    project.run()

    assert [(each.path, each.json) for each in receiver.requests] == [("/third", {"text": "Better words"})]


def test_an_edit_does_not_hide_the_new_draft_of_a_restart(sqlite_project, model, receiver):
    project = sqlite_project
    start(project, WRITE, ASK, sending(receiver), model=model)
    project.run()
    project.vedette("approve", the_approval(project)["id"], "--value", "Better words")

    quarantine_and("restart", project, WRITE | {"prompt": "Be brief."}, ASK, sending(receiver))

    assert the_approval(project)["value"] == "Draft 2"
