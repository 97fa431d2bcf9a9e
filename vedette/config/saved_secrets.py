"""Secrets that were typed into a form or a command. The config, which people commit, names each as a variable."""

import json
import secrets
from collections.abc import Collection, Mapping
from pathlib import Path

from vedette.config.state_folder import STATE_FOLDER, keep_privately, make_state_folder
from vedette.core.errors import UsageError

PREFIX = "VEDETTE_SECRET_"
FILE = f"{STATE_FOLDER}/secrets"


def new_variable() -> str:
    """Each value has its own, so that replacing a secret is an edit which every process notices."""
    return PREFIX + secrets.token_hex(4).upper()


def saved_secrets(folder: Path) -> dict[str, str]:
    """By variable. `folder` is the config's."""
    try:
        return dict(json.loads((folder / FILE).read_bytes()))
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, TypeError):
        raise UsageError(f"Cannot read {folder / FILE}. Check its permissions, or restore it from a backup.") from None


def update_secrets(folder: Path, added: Mapping[str, str], dropped: Collection[str] = ()) -> None:
    if added or dropped:
        kept = {name: value for name, value in {**saved_secrets(folder), **added}.items() if name not in dropped}
        make_state_folder(folder / STATE_FOLDER)
        keep_privately(folder / FILE, json.dumps(kept, indent=2).encode())
