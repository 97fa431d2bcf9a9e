"""Tells mail that has just arrived from old mail that an edit of the settings brings into view."""

from vedette.core.domain import Item
from vedette.sources.base import Cursor, Fetch


class Coverage:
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
