"""Whether a model runs on the user's own machines, where no provider's price applies."""

import functools
import ipaddress
import re
from urllib.parse import urlsplit

from vedette.evaluators.llm.settings import ModelConfig

_LOCAL_DOMAINS = (".localhost", ".local", ".internal", ".lan", ".home.arpa", ".ts.net")
_NEVER_SELF_HOSTED = re.compile(
    r"(?:^|[/.])(?:(?:chat)?gpt-\d|o\d|claude|gemini|grok|sonar|deepseek-(?:chat|reasoner))|-latest$", re.IGNORECASE
)


def is_self_hosted(model: ModelConfig) -> bool:
    """A local address may be a gateway's. Only a name whose weights cannot be had shows that, and Ollama's tags not."""
    is_passed_on = model.name.count(":") != 1 and _NEVER_SELF_HOSTED.search(model.name)
    return not model.price and is_local(model.base_url) and not is_passed_on


@functools.cache
def is_local(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(_LOCAL_DOMAINS)
