"""Errors that a person reads. Each message names the cause and the remedy."""


class VedetteError(Exception):
    exit_status = 1


class UsageError(VedetteError):
    """The command or the config is wrong."""

    exit_status = 2


class BadField(UsageError):
    """One input is wrong. `reason` is whole sentences, which a form can show beside that field."""

    def __init__(self, field: str, reason: str) -> None:
        super().__init__(f"{field}: {reason}")
        self.field, self.reason = field, reason


class Unreadable(BadField):
    """The input is well formed, but what it names could not be read."""

    exit_status = 1


class NotFound(UsageError):
    """It does not exist, or it is someone else's."""


class Forbidden(UsageError):
    """The asker's role does not allow it."""


class Conflict(UsageError):
    """The request does not fit the present state: a name is taken, or something is in use."""


class StaleEdit(Conflict):
    """What the request would change was edited after the asker last saw it."""


class OverLimit(UsageError):
    """A member has used up an allowance. With `retry_after`, in seconds, waiting helps."""

    def __init__(self, message: str, retry_after: int | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class ConfigSuperseded(VedetteError):
    def __init__(self) -> None:
        super().__init__(
            "Another process put a different config in force. "
            "Give every process on this database the same config, then start again."
        )
