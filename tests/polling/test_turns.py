"""Who is polled next."""

import threading

from tests.support.feeds import numbered
from tests.support.server import Reply


def serve(site, name, count):
    site.routes |= {f"/{name}{number}": numbered(1) for number in range(count)}
    return {"type": "feed", "urls": [site.url(f"/{name}{number}") for number in range(count)]}


def test_sources_on_one_host_take_turns_within_a_priority(project, site):
    urgent = serve(site, "u", 2) | {"priority": "high"}
    project.configure(sources={"a": serve(site, "a", 6), "b": serve(site, "b", 2), "u": urgent})
    project.run()
    assert "".join(request.path[1] for request in site.requests) == "uuababaaaa"


def test_one_hosts_backlog_hides_no_other_host_of_the_source(project, site, receiver):
    """The first of the backlog is not answered until the other host has been asked."""
    source, asked = serve(site, "a", 30), threading.Event()
    receiver.routes["/"] = lambda _: asked.set() or numbered(1)
    site.script.append(lambda _: numbered(1) if asked.wait(60) else Reply(status=500))
    project.watch(source | {"urls": [*source["urls"], receiver.url()], "timeout": "5m"})
    project.apply()
    project.rows("UPDATE polls SET id = 1000 WHERE scope NOT LIKE '%/a%'")  # the last in the queue
    project.run()
    assert (len(site.requests), len(receiver.requests)) == (30, 1)
