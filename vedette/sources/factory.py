"""Makes the source that polls one target."""

from typing import Any

from vedette.config.kinds import class_in
from vedette.config.load import ConfigFile
from vedette.destinations.file.settings import FileConfig
from vedette.sources.base import Source


def open_source(file: ConfigFile, name: str, scope: str) -> Source[Any]:
    """A kind's class is in the `source.py` beside its settings."""
    config, target = file.config.sources[name], file.target(name, scope) or file.targets[name][scope]
    module = ".sitemaps" if target.settings.get("is_sitemap") else ".source"
    kind: type[Source[Any]] = class_in(type(config).__module__.replace(".settings", module), Source)
    outputs = frozenset(each.path for each in file.config.destinations.values() if isinstance(each, FileConfig))
    return kind(config, target, file.folder, file.config.timezone_of(name), file.secrets, outputs)
