"""The settings of the steps that call something of the user's: an address, a program or a function."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, JsonValue, PrivateAttr, ValidationInfo, model_validator

from vedette.config.credentials import secrets_in
from vedette.config.values import HeaderText, Section, header_secrets, mistake, web_url
from vedette.workflows.steps.base_settings import TEMPLATE_MARK, CallConfig, Expression, literal_start

_INTERPRETER = re.compile(r"(ba|da|z|k|fi)?sh|python[\d.]*|perl|ruby|node")
_CODE_OPTION = re.compile(r"-\w*[ce]")


def _address(template: str) -> str:
    start = literal_start(template)
    if start != template and not re.match(r"https?://[^/?#]+[/?]", start):
        raise ValueError("an item must not choose the host. Write it out, as in https://example.com/{{ item.id }}.")
    web_url(start)
    return template.strip()


def _arguments(value: Any) -> Any:
    if not isinstance(value, list):
        raise ValueError('write a list of arguments, such as [./send, "{{ item.id }}"]. No shell reads it.')
    return value


def _stays_data(arguments: list[str]) -> list[str]:
    if TEMPLATE_MARK.search(arguments[0]):
        raise ValueError("an item must not choose the program. Write its name out.")
    for index, argument in enumerate(arguments[1:], 1):
        is_code = _CODE_OPTION.fullmatch(arguments[index - 1]) and TEMPLATE_MARK.search(argument)
        if is_code and any(_INTERPRETER.fullmatch(Path(each).name) for each in arguments[:index]):
            raise ValueError("an item's text would run as code. Pass it in a later argument, `env:` or `input:`.")
    return arguments


def _function(path: str) -> str:
    if not re.fullmatch(r"\w+(\.\w+)*:\w+(\.\w+)*", path):
        raise ValueError("write module:function, such as steps:send for `send` in steps.py beside the config.")
    return path


Address = Annotated[str, AfterValidator(_address)]
Arguments = Annotated[list[str], Field(min_length=1), BeforeValidator(_arguments), AfterValidator(_stays_data)]
Function = Annotated[str, AfterValidator(_function)]
_Upper = Literal["GET", "POST", "PUT", "PATCH", "DELETE"]
_AnyCase = Literal[_Upper, "get", "post", "put", "patch", "delete"]
Method = Annotated[_Upper, BeforeValidator(lambda name: str(name).upper(), json_schema_input_type=_AnyCase)]


class HttpVerify(Section):
    url: Address
    """An address to `GET`, as a template that can use `key`."""
    found: Expression | None = None
    """An expression over `result` that holds if the call took effect. Default: 2xx is yes, and 404 is no."""


class HttpConfig(CallConfig):
    templated = ("url", "headers", "body")

    type: Literal["http"]
    url: Address
    """A template, whose host is written out. No redirect is followed."""
    method: Method = "POST"
    """The HTTP method."""
    headers: dict[HeaderText, HeaderText] = Field(default_factory=dict)
    """Each value is a template."""
    body: JsonValue = None
    """Sent as JSON. Its texts are templates."""
    verify: HttpVerify | None = None
    """In place of `safety`: how to ask whether a call took effect."""

    def templates(self) -> Iterator[tuple[str, str, Collection[str]]]:
        yield from super().templates()
        if self.verify:
            yield "verify.url", self.verify.url, ("key",)
            yield "verify.found", f"{{{{ {self.verify.found or True} }}}}", ("key", "result")

    def secret_values(self) -> list[str | None]:
        written = {name: value for name, value in self.headers.items() if not TEMPLATE_MARK.search(value)}
        return [*header_secrets(written), *secrets_in([self.url, self.body])]


class _Local(CallConfig):
    _folder: Path = PrivateAttr()

    @model_validator(mode="after")
    def _beside_config(self, info: ValidationInfo) -> Self:
        self._folder = (info.context or {})["folder"]
        return self

    @property
    def folder(self) -> Path:
        return self._folder


class CommandConfig(_Local):
    templated = ("command", "input", "env")

    type: Literal["command"]
    command: Arguments
    """A program and its arguments, as templates. It runs in the config's folder, with no shell."""
    input: str = ""
    """Its standard input, as a template."""
    env: dict[str, str] = Field(default_factory=dict)
    """More environment variables, as templates."""
    verify: Arguments | None = None
    """In place of `safety`: a command that exits with 0 if the call took effect, and with 1 if not."""

    def templates(self) -> Iterator[tuple[str, str, Collection[str]]]:
        yield from super().templates()
        yield from (("verify", argument, ("key",)) for argument in self.verify or [])

    def referenced_files(self) -> list[Path]:
        program = self.command[0]
        is_own = "/" in program and not Path(program).is_absolute()
        return [*self.files, *[self.folder / program] * is_own]

    def secret_values(self) -> list[str | None]:
        return list(secrets_in(self.env))


class PythonConfig(_Local):
    templated = ("arguments",)

    type: Literal["python"]
    function: Function
    """`module:name`, in a file beside the config or an installed module."""
    arguments: dict[str, JsonValue] = Field(default_factory=dict)
    """Its keyword arguments. Their texts are templates."""
    verify: Function | None = None
    """In place of `safety`: a function with the same arguments, which says whether the call took effect."""

    @model_validator(mode="after")
    def _key_is_ours(self) -> Self:
        if "key" in self.arguments:
            raise mistake("arguments.key", "Vedette passes the step's own key by this name. Choose another.")
        return self

    def referenced_files(self) -> list[Path]:
        modules = [path.partition(":")[0].replace(".", "/") for path in (self.function, self.verify) if path]
        return [*self.files, *(file for module in modules if (file := self.folder / f"{module}.py").is_file())]

    def secret_values(self) -> list[str | None]:
        return list(secrets_in(self.arguments))
