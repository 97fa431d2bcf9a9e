"""A copy of the config in force and of its lists of addresses, so that an invalid edit leaves it running.

They are private files and not a table, because a config may hold secrets as plain text.
"""

import json
from pathlib import Path

from vedette.config.load import ConfigFile, database_in, index_of_list, load_config, parse_config
from vedette.config.state_folder import STATE_FOLDER, keep_privately
from vedette.core.errors import UsageError


def keep_as_last_good(file: ConfigFile) -> None:
    for source, listed in file.url_lists.items():
        keep_privately(_copy_of_list(file.path, source), listed.content)
        keep_privately(index_of_list(file.path, source), listed.index)
    # All parts in one file, so that they always fit together.
    keep_privately(copy_of(file.path), json.dumps(file.parts.texts, ensure_ascii=False).encode(errors="surrogatepass"))


def load_last_good(path: Path) -> ConfigFile:
    """The config file if it is valid, and otherwise the last one that was."""
    try:
        return load_config(path)
    except UsageError:
        if not copy_of(path).exists():
            raise
        return load_copy(path)


def load_copy(path: Path) -> ConfigFile:
    """The config that was last put in force from this file."""
    texts = json.loads(copy_of(path).read_bytes())
    return parse_config(texts.pop(path.name), path, lambda source: _copy_of_list(path, source), texts)


def last_good_database(path: Path) -> str | None:
    """Its `database:`, under today's variables."""
    if not copy_of(path).exists():
        return None
    return database_in(json.loads(copy_of(path).read_bytes())[path.name], path)


def copy_of(path: Path) -> Path:
    return path.parent / STATE_FOLDER / f"last-good-{path.name}"


def _copy_of_list(path: Path, source: str) -> Path:
    return Path(f"{copy_of(path)}.{source}.urls")
