import uuid
from contextlib import contextmanager

import psycopg2
import sqlalchemy as sa

from tests.contracts.sources.world import BaseWorld


class World(BaseWorld):
    deletes = True

    def __init__(self, project, fixture):
        super().__init__(project, fixture)
        url, self.role = fixture("postgres_url"), f"vedette_test_{uuid.uuid4().hex}"
        connection = psycopg2.connect(url)
        connection.autocommit = True
        self.execute = connection.cursor().execute
        self.execute("CREATE TABLE things (id int PRIMARY KEY, title text, changed timestamptz, divisor int DEFAULT 1)")
        self.execute(f"CREATE ROLE {self.role} LOGIN PASSWORD 'reading'; GRANT SELECT ON things TO {self.role}")
        fixture("request").addfinalizer(connection.close)
        fixture("request").addfinalizer(lambda: self.execute(f"DROP TABLE things; DROP ROLE {self.role}"))
        fixture("monkeypatch").setattr("vedette.sources.sql.source.PAGE_SIZE", 2)
        url = sa.make_url(url).set(username=self.role, password="reading").render_as_string(hide_password=False)
        query = "SELECT id, title, changed, 1 / divisor AS one FROM things"
        self.config = {"type": "sql", "url": url, "query": query, "cursor": "changed"}

    def put(self, number, text):
        self.remove(number)
        self.execute("INSERT INTO things VALUES (%s, %s, %s)", (number, text, self.project.now()))

    def remove(self, number):
        self.execute("DELETE FROM things WHERE id = %s", (number,))

    @contextmanager
    def failing_midway(self):
        self.execute("UPDATE things SET divisor = 0 WHERE id = 5")
        yield
        self.execute("UPDATE things SET divisor = 1")

    @contextmanager
    def refusing_credentials(self):
        self.execute(f"ALTER ROLE {self.role} NOLOGIN")
        yield
        self.execute(f"ALTER ROLE {self.role} LOGIN")

    @contextmanager
    def listing_nothing(self):
        self.execute("ALTER TABLE things ENABLE ROW LEVEL SECURITY")
        yield
        self.execute("ALTER TABLE things DISABLE ROW LEVEL SECURITY")
