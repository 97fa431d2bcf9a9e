"""OpenAI's Responses API, to which a request is translated from the form of Chat Completions."""

from collections.abc import Iterator
from typing import Any

from vedette.evaluators.llm.base import Json
from vedette.evaluators.llm.completions import Completion, arguments_to_send, refusal_of, usage_of

PATH = "/responses"
_RENAMED = {"max_tokens": "max_output_tokens", "max_completion_tokens": "max_output_tokens"}
_NESTED = {
    "reasoning_effort": ("reasoning", "effort"),
    "verbosity": ("text", "verbosity"),
    "response_format": ("text", "format"),
}


def write(request: Json) -> Json:
    # The provider keeps nothing, so its thinking has to come home to be sent back.
    body: Json = {"store": False} | ({"include": ["reasoning.encrypted_content"]} if "tools" in request else {})
    body |= {_RENAMED.get(name, name): value for name, value in request.items()}
    body["input"] = [item for message in body.pop("messages") for item in _items(message)]
    if "tools" in body:
        body["tools"] = [{"strict": False} | _flat(tool) for tool in body["tools"]]  # here strict is the default
    for name in body.keys() & {"tool_choice", "response_format"}:
        body[name] = _flat(body[name])
    for name, (section, key) in _NESTED.items():
        if name in body:
            body[section] = {**body.get(section, {}), key: body.pop(name)}
    return body


def read(reply: Any) -> Completion:
    """Raises one of `MISSHAPEN`."""
    items = reply["output"]
    parts = [part for item in items if item["type"] == "message" for part in item["content"]]
    text, refusal = ("".join(part.get(key) or "" for part in parts) for key in ("text", "refusal"))
    calls = [
        {"id": item.get("call_id"), "name": item["name"], "arguments": item.get("arguments")}
        for item in items
        if item["type"] == "function_call"
    ]
    why, is_cut_off = (reply.get("incomplete_details") or {}).get("reason"), reply.get("status") == "incomplete"
    return Completion(text, calls, refusal_of(refusal, why), is_cut_off, usage_of(reply), {"items": items})


def _flat(typed: Any) -> Any:
    """Chat Completions nests a thing's details under the name of its type."""
    return {"type": typed["type"], **typed.get(typed["type"], {})} if isinstance(typed, dict) else typed


def _items(message: Json) -> Iterator[Json]:
    if message["role"] == "tool":
        yield {"type": "function_call_output", "call_id": message["tool_call_id"], "output": message["content"]}
        return
    calls = ({"type": "function_call", "call_id": c["id"], **c["function"]} for c in message.get("tool_calls", []))
    if "whole" in message:
        yield from (_call(it, next(calls)) if it["type"] == "function_call" else it for it in message["whole"]["items"])
        return
    if message["content"] or "tool_calls" not in message:
        yield {"role": message["role"], "content": message["content"]}
    yield from calls


def _call(original: Json, mended: Json) -> Json:
    return original | mended | {"arguments": arguments_to_send(original.get("arguments"), mended["arguments"])}
