"""Agents and `check` against simulated providers that want their own messages back."""

import pytest

from tests.support.agents import agent, sender, texts
from tests.support.model_server import PATH, completion, error
from tests.support.providers import Anthropic, DeepSeek, Gemini, OpenAI
from tests.support.workflows import define, start, the_approval, the_run


def begin(project, model, *tools):
    start(project, agent(*tools))
    project.configure(model=model.config())


def model_check(project, exits):
    (found,) = [each for each in project.json("check", exits=exits)["checks"] if each["kind"] == "model"]
    return " ".join([found["message"], *found["notes"]])


@pytest.mark.parametrize("provider", [OpenAI, Gemini, DeepSeek])
def test_a_message_goes_back_whole_after_the_run_was_put_down(sqlite_project, receiver, provider):
    project = sqlite_project
    with provider() as model:
        begin(project, model, sender(receiver, approval=True))
        for _ in range(2):
            project.run()
            project.vedette("approve", the_approval(project)["id"])
        project.run()
    assert (texts(receiver), the_run(project)["result"]) == (["0", "1"], {"text": "Done.", "turns": 3})
    assert model.requests[-1].body.count(b"secret thought") == 2
    assert model.refusals == (provider is OpenAI)  # which tells where its tools are
    assert project.count("llm_calls") == len(model.posted) == 3 + model.refusals


@pytest.mark.parametrize("provider", [Gemini, DeepSeek, Anthropic])
def test_another_model_goes_on_without_the_first_one_s_thinking(sqlite_project, receiver, provider):
    project = sqlite_project
    with DeepSeek() as first, provider() as second:
        begin(project, first, sender(receiver))
        first.script = [first.chat, error(503)]
        project.run(exits=1)
        project.configure(model=second.config())
        project.sync(exits=1)
        project.vedette("runs", "continue", the_run(project)["id"])
        project.run()
    assert (texts(receiver), the_run(project)["status"]) == (["0", "1"], "done")
    assert not any(b"secret thought 0" in request.body for request in second.requests)


@pytest.mark.parametrize("provider", [OpenAI, Gemini])
def test_check_calls_a_tool_in_two_turns_and_carries_out_none(sqlite_project, receiver, provider):
    with provider() as model:
        begin(sqlite_project, model, sender(receiver))
        assert "It called a tool for agent, and read the result." in model_check(sqlite_project, exits=0)
    assert b"secret thought 0" in [request.body for request in model.requests if request.body][-1]
    assert b"What to say." in model.requests[0].body
    assert (receiver.requests, sqlite_project.count("llm_calls")) == ([], len(model.posted))


def test_check_fails_where_an_agent_would(sqlite_project, receiver, model):
    begin(sqlite_project, model, sender(receiver))
    model.script = [model.judge, error(400, "Unknown role: tool")]
    assert "Its second turn failed. The model's server answered 400" in model_check(sqlite_project, exits=1)
    model.routes[PATH] = completion("I have no tools.")
    assert "called none" in model_check(sqlite_project, exits=1)


def test_check_tries_a_background_job_and_leaves_none_running(sqlite_project, model):
    start(sqlite_project, {"type": "wait", "for": "1d"}, model=model)
    define(sqlite_project, {"type": "llm", "prompt": "A", "background": True})
    assert "cannot run a step's `background:`" in model_check(sqlite_project, exits=1)
    with OpenAI() as openai:
        sqlite_project.configure(model=openai.config())
        model_check(sqlite_project, exits=0)
    assert [job["status"] for job in openai.jobs] == ["cancelled"]
