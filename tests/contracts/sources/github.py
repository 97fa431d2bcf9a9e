from tests.contracts.sources.world import BaseWorld
from tests.support.github import GitHub, error


class World(BaseWorld):
    deletes = True

    def __init__(self, project, fixture):
        super().__init__(project, fixture)
        self.github = GitHub(project.now).__enter__()
        fixture("request").addfinalizer(self.github.__exit__)
        self.github.page_size = 2
        self.config = self.github.source()

    def put(self, number, text):
        self.github.repo.put(number, title=text)

    def remove(self, number):
        self.github.repo.delete(number)

    def failing_midway(self):
        return self.github.answering(lambda r: error(502, "Server Error") if "after=" in r.path else self.github.api(r))

    def rate_limiting(self, seconds):
        spent = {"x-ratelimit-remaining": 0, "x-ratelimit-reset": int(self.project.now().timestamp()) + seconds}
        return self.github.answering(lambda _: error(403, "API rate limit exceeded", spent))

    def refusing_credentials(self):
        return self.github.answering(lambda _: error(401, "Bad credentials"))

    def listing_nothing(self):
        return self.github.answering(lambda r: [] if r.path.split("?")[0].endswith("/issues") else self.github.api(r))
