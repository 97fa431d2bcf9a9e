"""The `command` step: a program with a list of arguments, which no shell reads."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from functools import partial
from typing import IO, Any

import orjson

from vedette.core.text import one_line
from vedette.destinations.base import Delivery, Outcome
from vedette.ledger.protocol import Safety
from vedette.workflows.context import Context, Scope
from vedette.workflows.effects import as_verified, carry_out, safety_of
from vedette.workflows.signals import StepFailed
from vedette.workflows.steps.base import Input, Step
from vedette.workflows.steps.call_settings import CommandConfig
from vedette.workflows.templates import fill

_LONGEST_OUTPUT = 1_000_000


class Command(Step[CommandConfig]):
    def prepare(self, scope: Scope) -> Input:
        env = {name: fill(value, scope) for name, value in self.config.env.items()}
        return {"command": _arguments(self.config.command, scope), "input": fill(self.config.input, scope), "env": env}

    def perform(self, given: Input, context: Context) -> Any:
        send, verify = partial(self._run, given, context), partial(self._verify, given, context)
        return carry_out(context, given, safety_of(self.config), send, verify)

    def obstacle(self) -> str | None:
        for program, *_ in filter(None, [self.config.command, self.config.verify]):
            if not shutil.which(self.config.folder / program if "/" in program else program):
                return f"There is no program `{program}` that may be run. Check its name, PATH and its permissions."
        return None

    def _verify(self, given: Input, context: Context, key: str) -> Delivery | None:
        command = _arguments(self.config.verify or [], {**context.scope, "key": key})
        reply = self._run({**given, "command": command}, context, key)
        return None if reply.result and reply.result["status"] == 1 else as_verified(reply)

    def _run(self, given: Input, context: Context, key: str) -> Delivery:
        program, seconds = given["command"][0], self.config.timeout.total_seconds()
        # Files and not pipes, so that neither much output nor a child that stays can hold the step up.
        with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
            stdin.write(given["input"].encode())
            stdin.seek(0)
            env = {**os.environ, **given["env"], "VEDETTE_KEY": key}
            try:
                process = subprocess.Popen(
                    given["command"],
                    stdin=stdin,
                    stdout=out,
                    stderr=err,
                    env=env,
                    cwd=self.config.folder,
                    process_group=0,
                )
            except (OSError, ValueError) as error:
                return Delivery(Outcome.REFUSED, f"Could not start `{program}` ({error}). Check `command:`.")
            try:
                status = process.wait(seconds)
            except subprocess.TimeoutExpired:
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()
                return Delivery(
                    Outcome.UNKNOWN, f"`{program}` did not end within `timeout:` ({seconds:g}s), and was killed."
                )
            result = {"status": status, "text": _read(out), "json": None, "truncated": bool(out.read(1))}
            complaint = one_line(context.run.shown(_read(err)))[-300:]
        with suppress(orjson.JSONDecodeError):
            result["json"] = orjson.loads(str(result["text"]))
        said = f"`{program}` ended with status {status}{f' ({complaint})' if status and complaint else ''}."
        return Delivery(self._outcome(status), said, result=result)

    def _outcome(self, status: int) -> Outcome:
        if status == 0:
            return Outcome.SENT
        if status == os.EX_TEMPFAIL:
            return Outcome.NOT_SENT
        # A failure may come after a part of the work, so only a step that is safe to try again is.
        return Outcome.REFUSED if status > 0 and safety_of(self.config) == Safety.NONE else Outcome.UNKNOWN


def _arguments(templates: list[str], scope: Scope) -> list[str]:
    arguments = [fill(template, scope) for template in templates]
    for template, argument in zip(templates, arguments, strict=True):
        if template == "--":
            break
        if argument.startswith("-") and not template.startswith("-"):
            remedy = 'Put "--" before it, or pass it in `input:` or `env:`.'
            raise StepFailed(f"The value of `{one_line(template, 80)}` would be taken for an option. {remedy}")
    return arguments


def _read(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read(_LONGEST_OUTPUT).decode(errors="replace").removesuffix("\n")
