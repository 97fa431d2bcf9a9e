"""Simulated providers, each with the quirks that its documentation or its users report.

Offered tools, each model calls the first one `turns` times, and then says "Done.".
"""

import json

from tests.support.batch_server import BatchServer
from tests.support.model_server import PATH, completion, error, verdict
from tests.support.server import Reply

RESPONSES = "/v1/responses"


class Provider(BatchServer):
    name, turns = "test-model", 2

    def __init__(self):
        super().__init__()
        self.routes[PATH] = self.chat
        self.said, self.refusals = [], 0  # its messages with calls

    def config(self, **settings):
        return super().config(**{"name": self.name, **settings})

    def chat(self, request):
        body = request.json
        if refusal := self.refusal(body, request.headers):
            self.refusals += 1
            return refusal
        if "tools" not in body or body["tools"][0]["function"]["name"] == "Judgment":
            return self.judge(request)
        turn = json.dumps(body["messages"]).count("done: <data>")
        if turn >= self.turns:
            return completion("Done.")
        function = {"name": body["tools"][0]["function"]["name"], "arguments": f'{{ "text": "{turn}" }}'}
        reply = completion(
            None, "tool_calls", tool_calls=[{"id": f"c{turn}", "type": "function", "function": function}]
        )
        self.said.append(message := reply["choices"][0]["message"])
        self.sign(message, f"secret thought {turn}")
        return reply

    def refusal(self, body, headers):
        return None

    def sign(self, message, thought):
        pass

    def altered(self, body):
        return [each for each in body["messages"] if "tool_calls" in each and each not in self.said]


class Gemini(Provider):
    name = "gemini-3-pro-preview"

    def sign(self, message, thought):
        message["tool_calls"][0]["extra_content"] = {"google": {"thought_signature": thought}}

    def refusal(self, body, headers):
        said = "Function call is missing a thought_signature in functionCall parts."
        return self.altered(body) and gemini_error(400, said)


class DeepSeek(Provider):
    name = "deepseek-reasoner"

    def sign(self, message, thought):
        message["reasoning_content"] = thought

    def refusal(self, body, headers):
        said = "The `reasoning_content` in the thinking mode must be passed back to the API."
        return self.altered(body) and error(400, said)


class Anthropic(Provider):
    name, wants_workspace = "claude-sonnet-5-5", False

    def refusal(self, body, headers):
        if self.wants_workspace and "anthropic-workspace-id" not in headers:
            return error(400, "This API key is not scoped to a workspace. Include the anthropic-workspace-id header.")
        is_forced = body.get("tool_choice", "auto") != "auto"
        return is_forced and error(400, 'tool_choice: type "tool" and "any" are not supported for this model.')


class Ollama(Provider):
    """A token is four bytes. Of a prompt beyond its context it reads the end, which does not hold the condition."""

    name, context = "deepseek-r1:8b", 4096

    def chat(self, request):
        tokens = sum(len((each["content"] or "").encode()) for each in request.json["messages"]) // 4
        reply = super().chat(request) if tokens <= self.context else completion(verdict(False))
        read = tokens if tokens <= self.context else self.context // 2 + 2
        return reply | {"usage": {"prompt_tokens": read, "completion_tokens": 40, "total_tokens": read + 40}}


class OpenAI(Provider):
    """Tools only through the Responses API, whose background jobs go on until the test ends them."""

    name = "gpt-6.1-sol"
    _KNOWN = frozenset(
        {"model", "input", "tools", "tool_choice", "text", "reasoning", "max_output_tokens", "store", "include"}
    )

    def __init__(self):
        super().__init__()
        self.routes[RESPONSES] = self.respond
        self.jobs = []

    def refusal(self, body, headers):
        said = f"Function tools with reasoning_effort are not supported for {body['model']} in /v1/chat/completions."
        return "tools" in body and error(400, f"{said} To use function tools, use /v1/responses.")

    def judge(self, request):
        return self.respond(request) if request.path == RESPONSES else super().judge(request)

    def respond(self, request):
        body = request.json
        items, tools = body["input"], body.get("tools", [])
        if unknown := body.keys() - self._KNOWN - {"background"} or any("name" not in tool for tool in tools):
            return error(400, f"Unknown parameter: {unknown}")
        if body.get("background"):
            return self._start_job()
        if tools and tools[0]["name"] != "Judgment":
            return self._turn(body)
        answer = verdict(self.keyword in items[-1]["content"])
        if tools:
            return response({"type": "function_call", "call_id": "c", "name": "Judgment", "arguments": answer})
        return response(_text(answer if "schema" in body["text"]["format"] else "No schema was given."))

    def finish_job(self, text):
        self.jobs[-1].update(response(_text(text)), id=self.jobs[-1]["id"])

    def _turn(self, body):
        items = body["input"]
        outputs = [each["call_id"] for each in items if each.get("type") == "function_call_output"]
        thought = [each for each in items if each.get("type") in ("reasoning", "function_call")]
        if thought != self.said[: 2 * len(outputs)] or outputs != [each["call_id"] for each in thought[1::2]]:
            return error(400, "Item of type 'function_call' was provided without its required 'reasoning' item.")
        if (turn := len(outputs)) >= self.turns:
            return response(_text("Done."))
        sealed = {"encrypted_content": f"secret thought {turn}"} if body.get("include") else {}
        call = {"id": f"fc_{turn}", "call_id": f"c{turn}", "name": body["tools"][0]["name"]}
        self.said[2 * turn :] = output = [
            {"type": "reasoning", "id": f"rs_{turn}", "summary": [], **sealed},
            {"type": "function_call", **call, "arguments": f'{{ "text": "{turn}" }}', "status": "completed"},
        ]
        return response(*output)

    def _start_job(self):
        self.jobs.append(job := {"id": f"resp_{len(self.jobs)}", "status": "queued", "error": None, "output": []})

        def cancel(_):
            if job["status"] == "completed":
                return error(400, "Cannot cancel a completed response.")
            return job.update(status="cancelled") or job

        self.routes |= {f"{RESPONSES}/{job['id']}": job, f"{RESPONSES}/{job['id']}/cancel": cancel}
        return job


def response(*output):
    usage = {"input_tokens": 1000, "output_tokens": 100, "total_tokens": 1100}
    return {"id": "r", "object": "response", "status": "completed", "error": None, "output": output, "usage": usage}


def gemini_error(status, message):
    return Reply([{"error": {"code": status, "message": message, "status": "INVALID_ARGUMENT"}}], status)


def _text(text):
    return {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": text}]}
