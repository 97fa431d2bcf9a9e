"""What a call cost, or will cost."""

from datetime import datetime

from vedette.evaluators.llm.base import Messages
from vedette.evaluators.llm.settings import ModelConfig

# No tokenizer fits every server. English has about four bytes a token, and Japanese about three.
BYTES_PER_TOKEN = 3
BATCH_SHARE = 0.5  # of the usual price
_LONG_ANSWER_TOKENS = 400


def reserve_usd(model: ModelConfig, messages: Messages, now: datetime) -> float | None:
    """An estimate on the high side, which a budget holds until the answer comes."""
    limit = model.parameters.get("max_completion_tokens") or model.parameters.get("max_tokens")
    input_tokens = len(str(messages).encode()) // BYTES_PER_TOKEN
    return cost_usd(model, input_tokens, 0, limit if isinstance(limit, int) else _LONG_ANSWER_TOKENS, now)


def cost_usd(
    model: ModelConfig, input_tokens: int, cached_tokens: int, output_tokens: int, now: datetime
) -> float | None:
    """Cached tokens are a part of the input tokens. An unknown price gives None, never zero."""
    if price := model.price:
        cached_price = price.input if price.cached_input is None else price.cached_input
        fresh_tokens = input_tokens - cached_tokens
        return (fresh_tokens * price.input + cached_tokens * cached_price + output_tokens * price.output) / 1e6

    import genai_prices

    try:
        usage = genai_prices.Usage(
            input_tokens=input_tokens, cache_read_tokens=cached_tokens, output_tokens=output_tokens
        )
        return float(genai_prices.calc_price(usage, model.name, genai_request_timestamp=now).total_price)
    except (LookupError, ValueError):
        return None
