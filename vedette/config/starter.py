"""The starter project."""

from pathlib import Path

from vedette.config.json_schema import EDITOR_COMMENT, write_local_copy
from vedette.core.errors import UsageError

_STARTER = Path(__file__).parent.parent / "starter"
_EXPORT = Path("exports/tickets.csv")


def write_starter(config_path: Path) -> list[Path]:
    files = {config_path: _STARTER / "vedette.yaml", config_path.parent / _EXPORT: _STARTER / _EXPORT}
    for path in files:
        if path.exists():
            raise UsageError(f"{path} is there already, and was left as it is. Run `vedette init` in another folder.")
    try:
        for path, original in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes((EDITOR_COMMENT.encode() if path == config_path else b"") + original.read_bytes())
    except OSError as error:
        raise UsageError(
            f"Cannot write {error.filename}: {error.strerror}. Choose a folder that you can write to."
        ) from None
    write_local_copy(config_path.parent)
    return list(files)
