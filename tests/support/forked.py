"""A real `vedette` process that need not spend seconds on imports: it is forked from one that has done them."""

import multiprocessing
import os
import subprocess
import uuid

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    [
        "__main__",
        "openai.resources.chat",
        "vedette.cli",
        "vedette.evaluators.judge.model",
        "vedette.evaluators.judge.stage",
        "vedette.polling.stage",
        "vedette.supervisor.worker",
    ]
)


class Forked:
    """As much of `subprocess.Popen` as the tests use. Its output goes to `log`."""

    def __init__(self, folder, arguments, log=None):
        self._log = log or folder / f"{uuid.uuid4().hex[:8]}.log"
        self._log.touch()
        self._process = _FORKS.Process(target=_run, args=(folder, arguments, self._log, dict(os.environ)))
        self._process.start()
        self.pid, self.kill, self.terminate = self._process.pid, self._process.kill, self._process.terminate

    def poll(self):
        return self._process.exitcode

    returncode = property(poll)

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired("vedette", timeout)
        return self.returncode

    def communicate(self, timeout=None):
        self.wait(timeout)
        return self._log.read_text(), None

    def send_signal(self, number):
        os.kill(self.pid, number)


def _run(folder, arguments, log, environment):
    from vedette.cli import main

    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    with log.open("a") as output:
        os.dup2(output.fileno(), 1)
        os.dup2(output.fileno(), 2)
    main(arguments, prog_name="vedette")
