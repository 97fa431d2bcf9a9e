"""The arXiv example, against a simulation of the API that keeps its documented quirks."""

import json
from datetime import timedelta
from urllib.parse import parse_qsl, urlsplit

import pytest

from tests.support.feeds import entry, feed_source, rss
from tests.support.needs import CHECKOUT, sample_data
from tests.support.server import Reply
from vedette.sources.feed import arxiv

ERROR = (
    "<entry><id>http://arxiv.org/api/errors#query</id><title>Error</title><summary>malformed query</summary></entry>"
)


def atom(entries, total):
    spaces = 'xmlns="http://www.w3.org/2005/Atom" xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/"'
    return f"<feed {spaces}><opensearch:totalResults>{total}</opensearch:totalResults>{''.join(entries)}</feed>"


class Api:
    """Gives fewer results than were asked for, and refuses a request that comes within 3 seconds of the last."""

    def __init__(self, project):
        self._now = project.now
        self._papers = {}
        self._last_request = project.now() - timedelta(days=1)

    def announce(self, paper, days_ago=0.0, version=1):
        self._papers[paper] = (self._now() - timedelta(days=days_ago), paper, version)

    def __call__(self, request):
        is_early, self._last_request = self._now() - self._last_request < timedelta(seconds=3), self._now()
        if is_early:
            return Reply("Rate exceeded.", status=429)
        query = dict(parse_qsl(urlsplit(request.path).query))
        assert query["search_query"] == "cat:cs.SE OR cat:cs.PL"
        assert (query["sortBy"], query["sortOrder"]) == ("lastUpdatedDate", "descending")
        shown = sorted(self._papers.values(), reverse=True)[int(query["start"]) :][:5]
        return atom((self._entry(*each) for each in shown), len(self._papers))

    def _entry(self, updated, paper, version):
        return (
            f"<entry><id>http://arxiv.org/abs/{paper}v{version}</id><title>Fuzzing {paper}</title>"
            f'<link href="https://arxiv.org/abs/{paper}v{version}"/><updated>{updated.isoformat()}</updated>'
            "<summary>We generate tests.</summary></entry>"
        )


@pytest.fixture
def project(sqlite_project, monkeypatch):
    monkeypatch.setattr(arxiv, "sleep", lambda seconds: sqlite_project.wait(seconds=seconds))
    return sqlite_project


@pytest.fixture
def api(project, site, model):
    """The example's own config, after its baseline of a paper a day."""
    site.routes["/api/query"] = api = Api(project)
    for day in range(40):
        api.announce(f"2501.{day:05}", days_ago=day + 0.01 * day)
    example = (CHECKOUT / "examples/arxiv/vedette.yaml").read_text().replace("https://export.arxiv.org", site.url(""))
    project.write("vedette.yaml", f"{example}\nmodel: {json.dumps(model.config())}\n")
    model.keyword = "Fuzzing"
    project.run()
    assert (project.count("objects"), told(project), len(site.requests)) == (7, [], 2)
    return api


def told(project):
    path = project.folder / "papers.jsonl"
    return sorted(json.loads(line)["object"]["id"] for line in path.read_text().splitlines()) if path.exists() else []


def miss_days(project, api, days):
    papers = [f"2502.{day:05}" for day in range(days)]
    for paper in papers:
        project.wait(days=1)
        api.announce(paper)
    return papers


def test_missed_days_and_a_late_announcement_leave_no_gap(project, api, site):
    papers = miss_days(project, api, 12)
    api.announce("cond-mat/0702661", days_ago=12 + 5)
    project.run()
    assert told(project) == [*papers, "cond-mat/0702661"]

    site.requests.clear()
    project.wait(days=2)
    project.run()
    assert (len(site.requests), len(told(project))) == (1, 13)


def test_the_versions_of_a_paper_are_one_object(project, api):
    for version in (1, 2):
        api.announce("2502.00001", version=version)
        project.sync()
    item = project.item("2502.00001")
    assert (item["version"], item["url"]) == (2, "https://arxiv.org/abs/2502.00001")
    assert (project.count("objects"), told(project)) == (8, ["2502.00001"])


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        (atom([], 0), "empty page"),
        (atom([ERROR], 1), "malformed query"),
        (Reply(atom([ERROR], 1), status=400), "malformed query"),
        (Reply(status=503), "503"),
    ],
    ids=["empty", "error", "error with 400", "busy"],
)
def test_a_fault_on_a_later_page_loses_nothing(project, api, site, fault, said):
    papers = miss_days(project, api, 14)
    site.script = [api, fault]
    assert said in project.run(exits=1)
    project.sync()
    assert told(project) == papers


def test_a_gap_beyond_the_last_result_is_told(project, api, monkeypatch):
    monkeypatch.setattr(arxiv, "MOST_RESULTS", 10)
    miss_days(project, api, 11)
    project.run(exits=1)
    assert "papers were missed" in project.json("status")["sources"]["papers"]["polls"][0]["warnings"][0]


def test_an_order_that_cannot_be_followed_is_refused(project, site):
    project.watch(feed_source(site, "/api/query?search_query=all:x&sortBy=relevance"))
    assert "sortBy" in project.sync(exits=1)


def test_a_replacement_in_the_rss_feed_is_an_update(project, site):
    project.watch(feed_source(site))
    for version in (1, 2):
        site.routes["/feed"] = rss(entry(f"oai:arXiv.org:2203.01250v{version}"))
        project.sync()
    assert project.alerts() == [("2203.01250", "updated")]


def test_a_recorded_reply(project, site):
    site.routes["/feed"] = (sample_data("feeds") / "arxiv-api-query.atom").read_bytes()
    project.watch(feed_source(site))
    project.sync()
    item = project.item("2202.12139")
    assert (item["version"], item["tags"], item["author"].count(", ")) == (1, ["cs.LG", "cs.SE"], 2)
