"""Who is polled next."""

from tests.support.feeds import numbered


def serve(site, name, count):
    site.routes |= {f"/{name}{number}": numbered(1) for number in range(count)}
    return {"type": "feed", "urls": [site.url(f"/{name}{number}") for number in range(count)]}


def test_sources_on_one_host_take_turns_within_a_priority(project, site):
    urgent = serve(site, "u", 2) | {"priority": "high"}
    project.configure(sources={"a": serve(site, "a", 6), "b": serve(site, "b", 2), "u": urgent})
    project.run()
    assert "".join(request.path[1] for request in site.requests) == "uuababaaaa"
