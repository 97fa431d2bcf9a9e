"""Recognises the error for a model that has been shut down."""

import re

GONE_REMEDY = "The model has been shut down, or is not on this server. Put a current one in `name:`."
# Providers answer 400, 404 or 410 for a model that is gone, and not all of them give a code.
_GONE_CODES = {"model_not_found", "model_decommissioned", "model_deprecated"}
_GONE_WORDS = re.compile(
    r"\bmodel(?: \S+)? (?:(?:has been|was|is) (?:deprecated|decommissioned|retired|shut down|no longer)|does not exist)"
    r"|is not a valid model|^invalid model\b",
    re.IGNORECASE,
)


def is_gone(code: object, message: str) -> bool:
    """Whether an error says that the model no longer exists, which is no fault of the item."""
    return str(code) in _GONE_CODES or bool(_GONE_WORDS.search(message))
