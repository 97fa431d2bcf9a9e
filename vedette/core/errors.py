"""Errors that a person reads. Each message names the cause and the remedy."""


class VedetteError(Exception):
    exit_status = 1


class UsageError(VedetteError):
    """The command or the config is wrong."""

    exit_status = 2


class ConfigSuperseded(VedetteError):
    def __init__(self) -> None:
        super().__init__(
            "Another process put a different config in force. "
            "Give every process on this database the same config, then start again."
        )
