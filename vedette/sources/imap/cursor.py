"""What a mailbox's cursor remembers: the mail that could not be read, and how far the last poll came."""

from vedette.core.domain import Item
from vedette.core.text import plural
from vedette.sources.base import Cursor, Fetch

_TRIES = 3
_MOST_REMEMBERED = 100  # so that the cursor stays small; a complete listing finds the others again


class Failures:
    """The messages that could not be read. They hold up no others, and none is forgotten in silence."""

    def __init__(self, tries: dict[str, int], fetch: Fetch) -> None:
        self._tries = {int(uid): count for uid, count in tries.items()}
        self._fetch = fetch

    @property
    def to_retry(self) -> list[int]:
        return sorted(uid for uid, count in self._tries.items() if count < _TRIES)

    def as_json(self) -> dict[str, int]:
        return {str(uid): self._tries[uid] for uid in sorted(self._tries)[-_MOST_REMEMBERED:]}

    def failed(self, uid: int, cause: str) -> None:
        count = self._tries[uid] = self._tries.get(uid, 0) + 1
        if count <= _TRIES:
            outlook = "The next poll tries again." if count < _TRIES else "It is now set aside."
            self._fetch.skipped.add(f"The message with UID {uid} could not be read ({cause}). {outlook}")

    def forget(self, uid: int) -> None:
        self._tries.pop(uid, None)

    def keep_only(self, uids: set[int]) -> None:
        self._tries = {uid: count for uid, count in self._tries.items() if uid in uids}

    def __contains__(self, uid: int) -> bool:
        return uid in self._tries

    def report(self) -> None:
        # After a renumbering, an unread message may be one that is stored.
        self._fetch.has_gaps = bool(self.to_retry)
        if aside := [str(uid) for uid, count in sorted(self._tries.items()) if count >= _TRIES]:
            self._fetch.skipped.add(  # a problem for as long as it is so
                f"Set aside as unreadable: {plural(len(aside), 'message')}, with UID {', '.join(aside)}. "
                "Each complete listing tries again. Read such mail in a mail program, then move or delete it."
            )


class Coverage:
    """Tells mail that has just arrived from old mail that an edit of the settings brings into view."""

    def __init__(self, fetch: Fetch, account: str, validity: int) -> None:
        self._stored = fetch.stored
        self._account, self._validity = account, validity
        self.covered: Cursor = fetch.earlier.get("covered", {})  # how far the last finished poll came
        self._may_be_same = self.covered.get("validity") == validity
        self._is_same = self._may_be_same and self.covered["account"] == account

    def is_new(self, uid: int, item: Item) -> bool:
        """Asked in the order of the UIDs."""
        if self._may_be_same and not self._is_same:
            # Accounts can share a UIDVALIDITY. A known mail at its old UID shows one mailbox under another login.
            known = self._stored.items_by_fingerprint([f"{self.covered['numbering']}:{uid}"])
            self._is_same = any(each.id == item.id for each in known.values())
        return self._is_same and uid > int(self.covered["uid"])

    def cover(self, numbering: str, uid: int) -> None:
        self.covered = {"account": self._account, "validity": self._validity, "numbering": numbering, "uid": uid}
