"""A setting that is a rule in CEL."""

from typing import Annotated

from pydantic import AfterValidator, StringConstraints


def _rule(expression: str) -> str:
    import cel  # slow, so only a config with a rule pays for it

    example = 'A rule is CEL, such as `item.plan == "enterprise" && item.price < 100`.'
    try:
        variables = cel.compile(expression).variables()
    except ValueError as error:
        cause = str(error).partition("ERROR: <input>:")[2].partition("\n")[0].partition(" expecting")[0]
        raise ValueError(f"the rule does not parse ({cause}). {example}") from None
    if variables and not {"item", "previous", "change"} & set(variables):
        raise ValueError(f"`{variables[0]}` is not defined. Write `item.{variables[0]}`. {example}")
    return expression


RuleText = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=4000), AfterValidator(_rule)
]
