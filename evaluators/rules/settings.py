"""A setting that is a rule in CEL, and the `lists:` section."""

from collections.abc import Collection
from typing import Annotated, Self

from pydantic import AfterValidator, StringConstraints, model_validator

from vedette.config.values import Column, Encoding, LocalPath, Section, mistake, suggest
from vedette.evaluators.rules.fields import list_names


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
    if "lists" in variables and not list_names(expression):
        raise ValueError("name a list after a dot, as in `item.vendor in lists.vendors`.")
    return expression


RuleText = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=4000), AfterValidator(_rule)
]


class ListConfig(Section):
    path: LocalPath
    """A CSV, TSV, xlsx or text file of up to 20 MB."""
    column: Column | None = None
    """The column that holds the values. Default: the file has no header, and each line is a value."""
    sheet: str | None = None
    """The sheet of a workbook. Default: the one with the column."""
    encoding: Encoding = "utf-8-sig"
    """Such as `cp1252`, `cp932` or `utf-16`. It is never guessed. Default: UTF-8."""

    @model_validator(mode="after")
    def _tables_name_their_column(self) -> Self:
        if self.column is None and self.path.suffix.lower() in (".csv", ".tsv", ".xlsx"):
            raise mistake("column", "name the column that holds the values. A plain list can be a .txt file.")
        return self


def unknown_list(name: str, known: Collection[str]) -> str:
    remedy = suggest(name, list(known)) if known else f"Add `lists: {{{name}: {{path: FILE, column: NAME}}}}`."
    return f"there is no list `{name}`. {remedy}"
