from tests.members.conftest import ann, bob, member  # noqa: F401
