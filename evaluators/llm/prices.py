"""What a call cost, or will cost."""

from datetime import datetime

from vedette.evaluators.llm.base import Messages
from vedette.evaluators.llm.budget_settings import listed_by
from vedette.evaluators.llm.self_hosted import is_self_hosted
from vedette.evaluators.llm.settings import ModelConfig

# No tokenizer fits every server. English has about four bytes a token, and Japanese about three.
BYTES_PER_TOKEN = 3
BATCH_SHARE = 0.5  # of the usual price
_LONG_ANSWER_TOKENS = 400
_CACHE_WRITE_FACTOR = 1.25  # at OpenAI and at Anthropic


def reserve_usd(model: ModelConfig, messages: Messages, now: datetime) -> float | None:
    """An estimate on the high side, which a budget holds until the answer comes."""
    limit = model.parameters.get("max_completion_tokens") or model.parameters.get("max_tokens")
    input_tokens = len(str(messages).encode()) // BYTES_PER_TOKEN
    return cost_usd(model, input_tokens, 0, limit if isinstance(limit, int) else _LONG_ANSWER_TOKENS, now)


def cost_usd(
    model: ModelConfig,
    input_tokens: int,
    cached_tokens: int,
    output_tokens: int,
    now: datetime,
    cache_write_tokens: int = 0,
) -> float | None:
    """Tokens read from a cache or written to it are parts of the input. An unknown price gives None, never zero."""
    if price := model.price:
        read = price.input if price.cached_input is None else price.cached_input
        written = price.input * _CACHE_WRITE_FACTOR if price.cache_write is None else price.cache_write
        fresh_tokens = input_tokens - cached_tokens - cache_write_tokens
        question = fresh_tokens * price.input + cached_tokens * read + cache_write_tokens * written
        return (question + output_tokens * price.output) / 1e6
    if (provider := listed_by(model.name, model.base_url)) is None:
        return None
    if is_self_hosted(model):
        return 0.0  # known weights on one's own machine. An unknown name there could still be a gateway's alias

    import genai_prices

    usage = genai_prices.Usage(
        input_tokens=input_tokens,
        cache_read_tokens=cached_tokens,
        cache_write_tokens=cache_write_tokens,
        output_tokens=output_tokens,
    )
    try:
        listed = genai_prices.calc_price(usage, model.name, provider_id=provider, genai_request_timestamp=now)
    except ValueError:
        return None
    return float(listed.total_price)
