"""The runs of one object."""

from tests.support.server import Reply
from tests.support.workflows import post, start


def test_a_later_change_does_not_overtake_one_that_is_retried(project, receiver):
    send = post(receiver, body={"title": "{{ item.title }}"}, safety="repeatable", retry={"wait": "1d"})
    start(project, send, title="Open")
    receiver.script = [Reply(status=503)]
    project.run(exits=1)

    project.wait(hours=2)
    project.export(("T1", "Closed"), ("T2", "Other"))
    project.run(exits=1)
    assert [each["title"] for each in receiver.posted] == ["Open", "Other"]

    project.wait(days=1)
    project.run()
    assert [each["title"] for each in receiver.posted[2:]] == ["Open", "Closed"]
