"""To be filled or removed."""


def upgrade() -> None:
    pass
