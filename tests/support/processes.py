"""Real `vedette worker` and `vedette up` processes."""

import uuid
from contextlib import contextmanager

import psutil

from tests.support.workspace import eventually

_GREETINGS = {"worker": "The worker is running", "up": "Vedette is up", "inbox": "The inbox is at"}


class Process:
    def __init__(self, project, command, *options, is_forked=False):
        self._greeting = _GREETINGS[command]
        self._log = project.folder / f"{command}-{uuid.uuid4().hex[:8]}.log"
        if is_forked:
            self.popen = project.fork(command, *map(str, options), log=self._log)
        else:
            with self._log.open("w") as output:
                self.popen = project.spawn(command, *map(str, options), stdout=output)
        self._process = psutil.Process(self.popen.pid)

    @property
    def log(self):
        return self._log.read_text()

    def wait_for(self, words, seconds=120):
        eventually(lambda: words in self.log or self.popen.poll() is not None, seconds)
        assert words in self.log, self.log

    def wait_until_ready(self):
        self.wait_for(self._greeting, 600)  # many may start at once, on few cores

    def is_talking_to(self, server):
        return any(each.raddr and each.raddr.port == server.port for each in self._process.net_connections("tcp"))

    def freeze(self):
        self._process.suspend()

    def thaw(self):
        self._process.resume()

    def kill(self):
        self.popen.kill()
        self.popen.wait()

    def stop(self):
        """Its exit status after a SIGTERM."""
        self.popen.terminate()
        try:
            return self.popen.wait(90)
        finally:
            self.kill()


@contextmanager
def started(project, command, *options, is_forked=False):
    process = Process(project, command, *options, is_forked=is_forked)
    try:
        process.wait_until_ready()
        yield process
    finally:
        process.stop()
