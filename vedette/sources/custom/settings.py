"""The settings of a user's own source."""

from vedette.config.credentials import without_secrets
from vedette.config.plugin import PluginEntry
from vedette.core.secrets import Secrets
from vedette.core.text import digest
from vedette.sources.settings import CursorSourceConfig, Target


class CustomSourceConfig(PluginEntry, CursorSourceConfig):
    group = "vedette.sources"
    method = "fetch"
    icon = "python"

    def targets(self, secrets: Secrets) -> list[Target]:
        # Cooldowns go by host. The real one is unknown, and two entries of one class may well have two.
        return [Target("", self.type, host=f"{self.type} {digest(without_secrets(self.settings))[:6]}")]
