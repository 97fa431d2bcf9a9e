"""Notices that a server read only a part of a prompt, as Ollama does without a word.

The model's tokenizer is unknown, so the count that the server reports is compared with two rough ones.
"""

import re

from vedette.evaluators.llm.base import Messages

_LEAST_KEPT = 1024  # half of the smallest usual context. A lower count is taken for one that leaves out a cache
_TOKENS_PER_WORD = 0.9  # under what any tokenizer needs
_IDEOGRAPH = re.compile("[\u2e80-\ud7ff]")
_LIKELY_TOKEN = re.compile(r"[A-Za-z]{1,9}|\d{1,2}|[\u2e80-\U0010ffff]|[^\s!-~]{1,3}|[^\w\s]{1,2}|_")
_KEPT_AT_START = 4
_FAR_MORE = 1.3


def was_cut(messages: Messages, tokens_read: int, *, may_be_ollama: bool) -> bool:
    if tokens_read < _LEAST_KEPT:
        return False
    text = "\n".join(message["content"] for message in messages)
    fewest = len(text.split()) * _TOKENS_PER_WORD + (0 if text.isascii() else len(_IDEOGRAPH.findall(text)) / 3)
    if tokens_read < fewest:
        return True
    # Ollama keeps half of its context and a few tokens. At just that count, a likely excess is enough.
    is_at_a_limit = tokens_read - (1 << tokens_read.bit_length() - 1) <= _KEPT_AT_START
    return may_be_ollama and is_at_a_limit and len(_LIKELY_TOKEN.findall(text)) > tokens_read * _FAR_MORE
