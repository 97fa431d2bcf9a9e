"""Reads the config file: YAML, then `${VAR}`, then the schema."""

import itertools
import os
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from pydantic import ValidationError

from vedette.config import saved_secrets
from vedette.config.credentials import hide_credentials
from vedette.config.includes import Parts, read_included, steps_that_write_config
from vedette.config.listed_targets import ListedTargets, listed_targets
from vedette.config.schema import Config
from vedette.config.state_folder import STATE_FOLDER
from vedette.config.url_lists import BadList
from vedette.config.values import describe_mistakes
from vedette.config.yaml_text import HIDDEN_VARIABLE, parse_yaml, read_config_text
from vedette.core.errors import UsageError
from vedette.core.secrets import SHORTEST_SECRET, Secrets
from vedette.core.text import digest
from vedette.sources.address_settings import AddressesConfig
from vedette.sources.settings import Target

CONFIG_VARIABLE = "VEDETTE_CONFIG"
DEFAULT_PATH = "vedette.yaml"
_MOST_VALUES = 200_000


@dataclass(frozen=True)
class ConfigFile:
    path: Path
    parts: Parts
    config: Config
    secrets: Secrets
    # Of the settings as written, so comments, layout and rotated secrets leave it alone.
    written_digest: str
    url_lists: dict[str, ListedTargets]  # by source
    unsaved: frozenset[str] = frozenset()  # the parts that were edited since they were read
    part_of: str | None = None  # for a member's config, the digest of the project's
    unusable: Mapping[str, str] = field(default_factory=dict)  # and why each entry that it lacks cannot be used

    @property
    def folder(self) -> Path:
        return self.path.parent

    @property
    def state_folder(self) -> Path:
        return self.folder / STATE_FOLDER

    @property
    def imports_folder(self) -> Path:
        """Has the work of each import until it has ended."""
        return self.state_folder / "imports"

    @cached_property
    def targets(self) -> dict[str, Mapping[str, Target]]:
        """Each source's targets, by scope."""
        return {name: self._targets_of(name) for name in self.config.sources}

    @cached_property
    def digest(self) -> str:
        if self.part_of:
            return self.part_of
        polls = {
            name: {each.scope: (each.host, each.settings, each.problem) for each in source.targets(self.secrets)}
            for name, source in self.config.sources.items()
        }
        return digest([self.written_digest, polls, {name: each.digest for name, each in self.url_lists.items()}])

    def target(self, name: str, scope: str) -> Target | None:
        """Also of a page that a sitemap may list."""
        return self.targets[name].get(scope) or self.config.sources[name].found_target(scope)

    def _targets_of(self, name: str) -> Mapping[str, Target]:
        if name in self.url_lists:
            return self.url_lists[name]
        return {target.scope: target for target in self.config.sources[name].targets(self.secrets)}


def index_of_list(path: Path, source: str) -> Path:
    """Where the targets of the config in force are kept."""
    return path.parent / STATE_FOLDER / f"last-good-{path.name}.{source}.index"


def load_config(path: Path) -> ConfigFile:
    return parse_config(read_config_text(path), path)


def parse_config(
    text: str, path: Path, list_copy: Callable[[str], Path] | None = None, included: Mapping[str, str] | None = None
) -> ConfigFile:
    """`list_copy` gives the file to read in place of a source's `urls_from`, and `included` the included texts."""
    path = path.absolute()
    written = parse_yaml(text, path.name)
    expansion = _Expansion(path.parent)
    mistakes = expansion.mistakes
    if included is None:
        first = _Expansion(path.parent)
        patterns = first.expand(written.get("include"), "include") if isinstance(written, dict) else None
        included = {} if first.mistakes else read_included(path, patterns, mistakes)
    parts = Parts(path.name, {path.name: text, **included})
    written = parts.merged(written)
    expanded = expansion.expand(written, "")
    if not mistakes:
        try:
            config = Config.model_validate(expanded, context={"folder": path.parent})
        except ValidationError as error:
            mistakes = describe_mistakes(error)
        else:
            for secret in _written_secrets(config):
                expansion.secrets.add(secret)
            for header in (value for model in config.models() for value in model.headers.values()):
                if len(header) >= SHORTEST_SECRET:  # a gateway may take its key under any name, and echo it
                    expansion.secrets.add_part(header)
            mistakes += steps_that_write_config(path, config)
            expansion.hide_credentials()
            url_lists = _read_url_lists(config, path, expansion.secrets, list_copy, mistakes)
            if not mistakes:
                return ConfigFile(path, parts, config, expansion.secrets, digest(repr(written)), url_lists)
    expansion.hide_credentials()
    raise UsageError(expansion.secrets.redact(parts.placed(mistakes)))


def database_in(text: str, path: Path) -> str | None:
    """The `database:` of a config that was valid, whatever has become of the rest. None if it lacks a variable."""
    written = parse_yaml(text, path.name)
    expansion = _Expansion(path.parent)
    database: str | None = expansion.expand(written.get("database"), "database")
    return None if expansion.mistakes else database


def _read_url_lists(
    config: Config, path: Path, secrets: Secrets, copy: Callable[[str], Path] | None, mistakes: list[str]
) -> dict[str, ListedTargets]:
    url_lists = {}
    for name, source in config.sources.items():
        if isinstance(source, AddressesConfig) and source.list_file:
            try:
                written = copy(name) if copy else source.list_file
                url_lists[name] = listed_targets(written, index_of_list(path, name), source, secrets)
            except BadList as error:
                mistakes.append(f"sources.{name}.urls_from: {source.list_file.name}: {error}")
    return url_lists


class _Expansion:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.secrets = Secrets()
        self.mistakes: list[str] = []
        self._addresses: list[tuple[str, bool]] = []
        self._values = itertools.count()

    def expand(self, value: Any, key: str) -> Any:
        if next(self._values) > _MOST_VALUES or key.count(".") > 30:
            raise UsageError("The config is too large or too deep with its YAML aliases written out. Use fewer.")
        if isinstance(value, dict):
            return {k: self.expand(v, f"{key}.{k}".lstrip(".")) for k, v in value.items()}
        if isinstance(value, list):
            return [self.expand(v, f"{key}.{index}") for index, v in enumerate(value)]
        if isinstance(value, str):
            text = HIDDEN_VARIABLE.sub(lambda found: self._look_up(found, key), value)
            if "://" in text:
                self._addresses.append((text, bool(HIDDEN_VARIABLE.fullmatch(value))))
            return text
        return value

    def hide_credentials(self) -> None:
        """After the secrets that sections name, whose placeholders stand."""
        for address, is_from_variable in self._addresses:
            hide_credentials(address, self.secrets, is_from_variable=is_from_variable)

    def _look_up(self, found: re.Match[str], key: str) -> str:
        escaped, name = found.groups()
        placeholder = f"${{{name}}}"
        if escaped:
            return placeholder
        value = os.environ.get(name, "").strip()
        if not value and name.startswith(saved_secrets.PREFIX):
            if not (value := saved_secrets.saved_secrets(self._folder).get(name, "")):
                remedy = f"Copy that file from where the secret was saved, or export {name}."
                self.mistakes.append(f"{key}: its secret is not in {saved_secrets.FILE}. {remedy}")
        elif not value:
            self.mistakes.append(f"{key}: the environment variable {name} is not set. Export it, then try again.")
        self.secrets.add(value, placeholder)
        return value


def _written_secrets(config: Config) -> Iterator[str | None]:
    """Values that are secret by their place, whether or not they came from a variable."""
    yield unquote(urlsplit(config.database or "").password or "")
    yield from (*config.inbox.tokens.values(), config.inbox.metrics_token, config.members.key)
    for model in (config.model, *(watch.model for watch in config.watches.values())):
        yield from model.secret_values() if model else []
    for section in config.named_sections().values():
        for entry in section.values():
            yield from entry.secret_values()
