from contextlib import contextmanager

from tests.contracts.sources.world import BaseWorld
from tests.support.dovecot import mail


class World(BaseWorld):
    edits = False
    deletes = True

    def __init__(self, project, fixture):
        super().__init__(project, fixture)
        self.account, self.relay = fixture("imap_account"), fixture("imap_relay")
        self.config = self.account.source(port=self.relay.port, tls="none")
        self.uids = {}

    def put(self, number, text):
        self.uids[number] = self.account.add(mail(text))

    def remove(self, number):
        self.account.delete(self.uids[number])

    @contextmanager
    def failing_midway(self):
        self.relay.reset()
        self.relay.goes_down_at = b"BODY.PEEK"
        yield
        self.relay.reset()

    @contextmanager
    def refusing_credentials(self):
        self.project.configure(sources={"things": self.config | {"password": "a-wrong-one"}})
        yield
        self.project.configure(sources={"things": self.config})

    @contextmanager
    def listing_nothing(self):
        """As a filter that moves the mail away, and its owner who moves it back."""
        client = self.account.client
        client.create_folder("Away")
        client.select_folder("INBOX")
        client.move(client.search(), "Away")
        yield
        client.select_folder("Away")
        client.move(client.search(), "INBOX")
        client.select_folder("INBOX")
