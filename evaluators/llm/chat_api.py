"""Chat Completions. Every request is first written in its form, in which an assistant's message may carry `whole`."""

from typing import Any

from vedette.evaluators.llm.base import Json
from vedette.evaluators.llm.completions import Completion, arguments_to_send, refusal_of, usage_of

PATH = "/chat/completions"


def write(request: Json) -> Json:
    return request | {"messages": [_message(each) for each in request["messages"]]}


def read(reply: Any) -> Completion:
    """Raises one of `MISSHAPEN`. Compatible servers leave out fields, so few are required."""
    choice = reply["choices"][0]
    message, why = choice["message"], choice.get("finish_reason")
    text = message.get("content") or ""
    if not isinstance(text, str):  # in parts, of which some may be thinking
        text = "".join(part["text"] for part in text if part["type"] == "text")
    calls = [{"id": call.get("id"), **call["function"]} for call in message.get("tool_calls") or []]
    refusal = refusal_of(message.get("refusal"), why)
    return Completion(text, calls, refusal, why == "length", usage_of(reply), {"message": message})


def _message(message: Json) -> Json:
    """Providers keep signatures and thinking in fields of their own, and want them back."""
    if "whole" not in message:
        return message
    original: Json = message["whole"]["message"]
    calls = [_call(*pair) for pair in zip(original["tool_calls"], message["tool_calls"], strict=True)]
    return original | {"role": "assistant", "tool_calls": calls}


def _call(original: Json, mended: Json) -> Json:
    arguments = arguments_to_send(original["function"].get("arguments"), mended["function"]["arguments"])
    return original | mended | {"function": original["function"] | mended["function"] | {"arguments": arguments}}
