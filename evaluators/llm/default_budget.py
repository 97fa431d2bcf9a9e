"""The budget of a project that sets none. Unlike a written one, it must make do with any model."""

from datetime import datetime

from vedette.evaluators.llm.base import Answer, Messages
from vedette.evaluators.llm.budget_settings import Budget, has_price
from vedette.evaluators.llm.prices import reserve_usd
from vedette.evaluators.llm.self_hosted import is_self_hosted
from vedette.evaluators.llm.settings import ModelConfig, Price

DEFAULT_BUDGET = Budget(usd_per_day=10)
HOW_TO_CHANGE = "To change the default, set `budget: {usd_per_day: N}` or `budget: unlimited` at the top of the config."
_ASSUMED_PRICE = Price(input=1, output=5)


def default_estimate_usd(model: ModelConfig, messages: Messages, estimate: float | None, now: datetime) -> float | None:
    """What a call with this estimate counts as. None if it is free, and so is never held."""
    if is_self_hosted(model):
        return None
    if estimate is None:
        return reserve_usd(model.model_copy(update={"price": _ASSUMED_PRICE}), messages, now)
    return estimate or None


def default_cost_usd(answer: Answer) -> float | None:
    """None if the server reported no usage."""
    if answer.cost_usd is not None or answer.input_tokens is None or answer.output_tokens is None:
        return answer.cost_usd
    return (answer.input_tokens * _ASSUMED_PRICE.input + answer.output_tokens * _ASSUMED_PRICE.output) / 1e6


def price_note(model: ModelConfig) -> str | None:
    """What the user should know about a model whose cost the default can only guess."""
    if is_self_hosted(model):
        free = f"`{model.name}` is taken to be local and free, so the default budget does not limit it."
        return f"{free} If it costs money, set its `price:`."
    if not has_price(model):
        assumed = f"${_ASSUMED_PRICE.input:g} and ${_ASSUMED_PRICE.output:g} a million tokens in and out"
        return f"The price of `{model.name}` is unknown, so the default budget assumes {assumed}. Set its `price:`."
    return None
