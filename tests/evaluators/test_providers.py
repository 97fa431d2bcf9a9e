"""The judge against simulated providers: their APIs, errors, token counts and prices."""

import json
from datetime import UTC, datetime

import pytest

from tests.support.model_server import PATH, completion, error, verdict
from tests.support.providers import RESPONSES, Anthropic, Ollama, OpenAI, gemini_error
from tests.support.server import Gate, Reply
from vedette.evaluators.llm.cut_prompts import was_cut
from vedette.evaluators.llm.exchange import Exchange
from vedette.evaluators.llm.prices import cost_usd
from vedette.evaluators.llm.settings import ModelConfig

NO_CREDIT = error(400, "Your credit balance is too low to access the Anthropic API.", type="invalid_request_error")


def judging(project, model, text="OUTAGE now", **settings):
    project.watch(model=model.config(**settings), existing="judge")
    project.export(["1", "Report", text], columns=["id", "title", "body"])


def statuses(project):
    return project.column("SELECT status FROM llm_calls ORDER BY id")


def test_a_model_that_takes_tools_only_by_responses_is_asked_there_under_a_new_row(sqlite_project):
    with OpenAI() as model:
        judging(sqlite_project, model, mode="tools", parameters={"max_tokens": 99, "reasoning_effort": "low"})
        sqlite_project.run()
    assert sqlite_project.alerts() == [("1", "created")]
    assert ([each.path for each in model.requests], statuses(sqlite_project)) == ([PATH, RESPONSES], ["outage", "ok"])
    assert model.posted[1].items() >= {"max_output_tokens": 99, "reasoning": {"effort": "low"}, "store": False}.items()


@pytest.mark.parametrize(
    ("name", "settings", "has_tools", "path"),
    [
        ("gpt-6.1-sol", {}, True, "/responses"),
        ("gpt-6-luna", {}, True, "/responses"),
        ("gpt-5.6-terra", {}, True, "/responses"),
        ("gpt-6.1-sol", {}, False, "/chat/completions"),
        ("gpt-4.1", {}, True, "/chat/completions"),
        ("gpt-6-luna", {"api": "chat"}, True, "/chat/completions"),
    ],
)
def test_at_openai_itself_no_request_is_spent_on_finding_the_api(name, settings, has_tools, path):
    assert Exchange(ModelConfig(name=name, api_key="k", **settings), has_tools=has_tools).path == path


def test_another_api_or_header_asks_no_question_again(sqlite_project):
    with OpenAI() as model:
        judging(sqlite_project, model, api="responses")
        sqlite_project.run()
        sqlite_project.watch(model=model.config(headers={"X-Team": "night"}), existing="judge")
        sqlite_project.export(*([n, "Report", "OUTAGE now"] for n in "12"), columns=["id", "title", "body"])
        sqlite_project.sync()
    assert (len(sqlite_project.alerts()), [each.path for each in model.requests]) == (2, [RESPONSES])


@pytest.mark.parametrize(("name", "refusals"), [("claude-sonnet-5-5", 0), ("claude-opus-5-5", 0), ("an-alias", 1)])
def test_a_model_that_cannot_be_forced_is_asked_to_call_the_tool(sqlite_project, name, refusals):
    with Anthropic() as model:
        judging(sqlite_project, model, mode="tools", name=name)
        sqlite_project.run()
    assert (sqlite_project.alerts(), model.refusals) == ([("1", "created")], refusals)
    assert "calling the tool Judgment" in model.posted[-1]["messages"][0]["content"]


def test_a_refusal_that_no_other_form_mends_is_not_repeated(sqlite_project, model):
    model.routes[PATH] = error(400, "Invalid tool_choice. See /v1/responses.")
    model.routes[RESPONSES] = error(400, "Invalid tool_choice. See /v1/responses.")
    judging(sqlite_project, model, mode="tools")
    sqlite_project.run(exits=1)
    assert statuses(sqlite_project) == ["outage", "outage", "unusable"]


def test_headers_reach_the_server_and_their_secrets_no_table_or_log(sqlite_project):
    project = sqlite_project
    headers = {"anthropic-workspace-id": "wrkspc_1", "authorization": "Basic s3cret-one", "X-Gate": "s3cret-two"}
    with Anthropic() as model:
        model.wants_workspace = True
        judging(project, model, max_attempts=1)
        assert "`headers: {anthropic-workspace-id" in project.run(exits=1)

        judging(project, model, api_key="unused-key", headers=headers)
        model.script = [lambda request: error(500, f"{request.headers['Authorization']} {request.headers['X-Gate']}")]
        output = project.sync(exits=1) + project.sync()
    assert project.alerts() == [("1", "created")]
    assert model.requests[-1].headers.get_all("Authorization") == ["Basic s3cret-one"]
    assert "answered 500: Basic *** ***" in output
    assert not any(b"s3cret" in file.read_bytes() for file in (project.folder / ".vedette").glob("vedette.db*"))
    assert "s3cret" not in str([project.rows(f"SELECT * FROM {table}") for table in ("llm_calls", "actions")])


def test_empty_credit_and_bad_keys_are_outages_whatever_their_status(sqlite_project, model):
    outages = [
        (NO_CREDIT, "Add credit"),
        (error(400, "You have reached your specified API usage limits."), "Add credit"),
        (gemini_error(400, "API key expired. Please renew the API key."), "the API key. Check `api_key:`"),
        (gemini_error(400, "API key not valid. Please pass a valid API key."), "Check `api_key:`"),
        (error(402, "Add more"), "Add credit"),
        (error(403, "Key limit exceeded", code=403), "Add credit"),
        (error(200, "Insufficient credits", code=402), "402: Insufficient credits. Add credit"),
        (error(200, "Provider returned error", code=502), "502: Provider returned error"),
        (Reply({"choices": [{"finish_reason": "error", "message": {"content": verdict(False)}}]}), "it failed"),
    ]
    judging(sqlite_project, model, max_attempts=1)
    for reply, said in outages:
        model.script = [reply]
        assert said in sqlite_project.sync(exits=1)
    sqlite_project.sync()
    assert sqlite_project.alerts() == [("1", "created")]
    assert statuses(sqlite_project) == ["outage"] * len(outages) + ["ok"]
    assert sqlite_project.json("status")["budgets"][0]["calls"] == 1


@pytest.mark.parametrize("status", [403, 200])
def test_openrouter_s_moderation_is_a_refusal_of_that_item(sqlite_project, model, status):
    model.routes[PATH] = error(status, "Not allowed", code=403, metadata={"reasons": ["harassment"]})
    judging(sqlite_project, model, max_attempts=1)
    assert "api_key" not in sqlite_project.run(exits=1)
    assert sqlite_project.problems() == [("refused", 1)]


def test_a_model_that_is_always_too_late_is_asked_a_bounded_number_of_times(project, model):
    model.routes[PATH] = late = Gate(model.judge)
    judging(project, model, timeout="1s", max_attempts=2)
    for _ in range(3):
        output = project.sync(exits=1)
    late.opened.set()
    assert (len(model.posted), project.problems()) == (2, [("failed", 1)])
    assert "Raise `timeout:`" in output
    assert project.json("status")["budgets"][0]["calls"] == 2

    project.vedette("retry", "news")
    project.run()
    assert project.alerts() == [("1", "created")]


def test_a_prompt_that_ollama_cut_is_no_verdict(sqlite_project):
    project, text = sqlite_project, "All is well in this long report so far. " * 500 + "OUTAGE"
    with Ollama() as model:
        judging(project, model, text, price=None, max_attempts=1)
        assert "read only 2,050 tokens" in project.run(exits=1)
        assert project.problems() == [("failed", 1)]
        assert "fills `context_tokens:`" in project.vedette("check", exits=1).output

        judging(project, model, text, price=None, context_tokens=4096)
        project.vedette("retry", "news")
        project.run()
        project.vedette("check")
    assert project.alerts() == [("1", "created")]
    assert set(project.column("SELECT cost_usd FROM llm_calls")) == {0}


@pytest.mark.parametrize(
    ("text", "tokens", "is_cut"),
    [
        ("障害が発生しました。" * 600, 2050, True),
        ('{"id":1234,"url":"http://a.test/b"},' * 300, 2050, True),
        ("A short word. " * 2000, 3002, True),
        ("The committee considered the proposal carefully. " * 290, 2050, False),
        ("障害が発生しました。" * 600, 3000, False),
        ("-" * 20_000 + " " * 20_000, 1500, False),
        ("A short word. " * 2000, 12, False),
    ],
    ids=["Japanese", "JSON", "another context", "long words", "thrifty tokenizer", "rules", "cached"],
)
def test_a_cut_is_told_from_an_honest_count(text, tokens, is_cut):
    assert was_cut([{"role": "user", "content": text}], tokens, may_be_ollama=True) == is_cut


WRITTEN = {"prompt_tokens": 1000, "completion_tokens": 0, "prompt_tokens_details": {"cache_write_tokens": 800}}


@pytest.mark.parametrize(
    ("settings", "usage", "logged"),
    [
        ({}, {"prompt_tokens": 424, "completion_tokens": 20, "total_tokens": 1016}, (592, 0.006344)),
        ({}, WRITTEN, (0, 0.0012)),
        ({"price": None, "name": "gpt-6.1-terra"}, WRITTEN, (0, 0.0012)),
        ({"price": None, "name": "deepseek-r1"}, WRITTEN, (0, 0)),
        ({"price": None, "name": "gpt-oss-20b"}, WRITTEN, (0, 0)),
    ],
)
def test_costs_count_thinking_and_cache_writes_and_nothing_for_a_local_model(
    sqlite_project, model, settings, usage, logged
):
    model.script = [completion(verdict(True)) | {"usage": usage}]
    judging(sqlite_project, model, **settings)
    sqlite_project.run()
    assert sqlite_project.rows("SELECT output_tokens, cost_usd FROM llm_calls") == [pytest.approx(logged)]


def test_a_name_is_priced_as_its_provider_lists_it():
    model = ModelConfig(name="anthropic/claude-sonnet-4.5", base_url="https://openrouter.ai/api/v1")
    assert cost_usd(model, 1000, 0, 1000, datetime(2026, 12, 1, tzinfo=UTC)) == pytest.approx(0.018)


@pytest.mark.parametrize(
    ("mode", "reply"),
    [
        ("json_schema", completion(f"Here:\n```json\n{verdict('true', confidence='0.9')}\n```")),
        ("json", completion([{"type": "thinking"}, {"type": "text", "text": verdict(True)}])),
        ("tools", completion(verdict(True))),
        ("tools", completion(None, tool_calls=[{"function": {"arguments": json.loads(verdict(True))}}])),
        ("json_schema", completion(verdict(True).replace("It says so.", "Half \ud83d"))),
    ],
    ids=["code block", "parts", "text for a call", "arguments as an object", "half an emoji"],
)
def test_a_verdict_is_read_however_the_server_wraps_it(sqlite_project, model, mode, reply):
    model.script = [reply]
    judging(sqlite_project, model, mode=mode)
    sqlite_project.run()
    assert sqlite_project.alerts() == [("1", "created")]


def test_an_invalid_answer_is_not_asked_again_unseen_and_logs_nothing_of_instructor_s(sqlite_project, model, caplog):
    model.routes[PATH] = completion("{}")
    judging(sqlite_project, model)
    sqlite_project.run(exits=1)
    assert (len(model.posted), statuses(sqlite_project)) == (1, ["unusable"])
    assert not [record for record in caplog.records if record.name.startswith("instructor")]
