"""The `budget:` of a watch, or of the whole project."""

import functools
from contextlib import suppress
from typing import Annotated, Any, Literal, Self

from pydantic import Field, ValidatorFunctionWrapHandler, WrapValidator, model_validator

from vedette.config.values import Section, mistake
from vedette.evaluators.llm.settings import ModelConfig


class Budget(Section):
    usd_per_day: Annotated[float, Field(ge=0, allow_inf_nan=False)] | None = None
    """US dollars. Each model under it needs a known price, or the config is refused. Default: no limit."""
    calls_per_day: Annotated[int, Field(ge=0)] | None = None
    """Requests to a model. A long item takes one for each part that is read. Default: no limit."""

    @model_validator(mode="before")
    @classmethod
    def _is_a_section(cls, data: Any) -> Any:
        if not isinstance(data, dict | Budget):
            raise ValueError("write a limit such as {usd_per_day: 5}. Only the top-level `budget:` can be `unlimited`.")
        return data

    @model_validator(mode="after")
    def _limits_something(self) -> Self:
        if self.usd_per_day is None and self.calls_per_day is None:
            raise ValueError("set `usd_per_day` or `calls_per_day`, or remove `budget:`.")
        return self


def _one_form(value: Any, _either: ValidatorFunctionWrapHandler) -> Any:
    """A union would report a mistake once for each of its forms."""
    return value if value == "unlimited" else Budget.model_validate(value)


ProjectBudget = Annotated[Budget | Literal["unlimited"], WrapValidator(_one_form)]


def require_price(key: str, budget: Budget | None, model: ModelConfig | None) -> None:
    if budget and budget.usd_per_day is not None and model and not has_price(model):
        raise mistake(f"{key}.usd_per_day", unknown_price(model.name))


def unknown_price(model: str) -> str:
    return (
        f"the price of the model `{model}` is unknown, so a budget in dollars cannot be kept. "
        "Give the model `price: {input: …, output: …}` in dollars per million tokens, or use `calls_per_day`."
    )


def has_price(model: ModelConfig) -> bool:
    return bool(model.price or listed_by(model.name, model.base_url))


@functools.cache
def listed_by(name: str, base_url: str) -> str | None:
    """The provider whose price applies: the one at this address, or else the model's maker."""
    import genai_prices

    for url in (base_url, None):
        with suppress(LookupError, ValueError):
            usage = genai_prices.Usage(input_tokens=1, output_tokens=1)
            return genai_prices.calc_price(usage, name, provider_api_url=url).provider.id
    return None
