"""Reads a form or a query into the arguments of a page's function, by their names and annotations."""

import inspect
import string
import sys
from collections.abc import AsyncGenerator, Callable
from dataclasses import dataclass
from typing import Annotated, Any, cast, get_args, get_origin
from urllib.parse import quote_from_bytes

from pydantic import AfterValidator, BeforeValidator, Field, TypeAdapter, ValidationError, ValidationInfo
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.formparsers import FormParser, MultiPartException
from starlette.requests import Request

from vedette.config.values import suggest
from vedette.core.domain import Role
from vedette.core.errors import UsageError
from vedette.core.text import clean_text
from vedette.operations.alert_cursor import ITEM
from vedette.users.views import ROW, View

_LARGEST_FORM = 4_000_000  # an approval's edited value may be long
_MOST_FIELDS = 200
_NO_ROW = 10**15 - 1
_LONGEST_SEARCH = 250  # as long as an id can be
_MOST_SEARCHED_WORDS = 20


def _as_search(words: str) -> str:
    if len(words) > _LONGEST_SEARCH or len(words.split()) > _MOST_SEARCHED_WORDS:
        raise UsageError(f"Search for at most {_MOST_SEARCHED_WORDS} words and {_LONGEST_SEARCH} characters.")
    return words


BLANK_IS_NONE = BeforeValidator(lambda text: text or None)
Text = Annotated[str, AfterValidator(clean_text)]
Search = Annotated[Text, AfterValidator(_as_search)]
Number = Annotated[int, Field(ge=0, lt=10**15), BeforeValidator(lambda text: text or 0)]
Version = Annotated[int, Field(gt=-(10**15), lt=10**15)]  # an imported one may be under 1
AnyVersion = Annotated[Version | None, BeforeValidator(lambda text: text or None)]


@dataclass(frozen=True)
class _PublicId:
    """Reads what the filter `id` has written. Blank is 0."""

    kind: str

    def __call__(self, text: str, info: ValidationInfo) -> int:
        if not text or text == "0":
            return 0
        view = cast(View, info.context)
        if (row_id := view.row_id(self.kind, text)) is not None:
            return row_id
        # What was made up gets the same answer as what is someone else's.
        return int(text) if view.role == Role.ADMIN else _NO_ROW


RowId = Annotated[int, Field(ge=0, lt=10**15), BeforeValidator(_PublicId(ROW).__call__)]
ItemId = Annotated[int, Field(ge=0, lt=10**15), BeforeValidator(_PublicId(ITEM).__call__)]


class FormField:
    """A parameter of a page's function. Left out, it has its default, or else counts as blank."""

    def __init__(self, name: str, kind: Any, default: object = inspect.Parameter.empty) -> None:
        self.name, self._kind, self._default, self._adapter = name, kind, default, TypeAdapter(kind)

    def read(self, fields: FormData, view: View) -> Any:
        values = [str(value) for value in fields.getlist(self.name)]
        if not values and self._default is not inspect.Parameter.empty:
            return self._default
        first = next(iter(values), "")
        try:
            return self._adapter.validate_python(values if get_origin(self._kind) is list else first, context=view)
        except ValidationError as error:
            cause = error.errors()[0]["type"]
        if cause == "literal_error":
            choices = list(filter(None, get_args(self._kind)))
            raise UsageError(f"There is no {self.name} `{first[:100]}`. {suggest(first[:100], choices)}")
        wanted = "a time. Load the page again" if cause.startswith("datetime") else "a number. Check the address"
        raise UsageError(f"`{self.name}` must be {wanted}.")


def fields_of(function: Callable[..., object]) -> list[FormField]:
    _request, *parameters = inspect.signature(function).parameters.values()
    return [FormField(each.name, each.annotation, each.default) for each in parameters]


async def read_form(request: Request) -> FormData:
    parser = FormParser(request.headers, _limited_body(request), max_fields=_MOST_FIELDS, max_part_size=sys.maxsize)
    try:
        return await parser.parse()
    except MultiPartException:
        raise HTTPException(413, f"The form has over {_MOST_FIELDS} fields.") from None


async def _limited_body(request: Request) -> AsyncGenerator[bytes, None]:
    size = 0
    async for chunk in request.stream():
        if (size := size + len(chunk)) > _LARGEST_FORM:
            raise HTTPException(413, f"The form is over the limit of {_LARGEST_FORM:,} bytes. Shorten its text.")
        # `curl -d` sends UTF-8 unescaped, which the parser would read as Latin-1.
        yield quote_from_bytes(chunk, string.printable).encode()
