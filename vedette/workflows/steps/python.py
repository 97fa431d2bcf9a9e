"""The `python` step: a function of the user's, called with the step's `arguments:`."""

import copy
import inspect
from collections.abc import Callable
from functools import partial
from typing import Any

import orjson

from vedette.config.plugin import PluginFault, blamed, import_beside
from vedette.destinations.base import Delivery, Outcome
from vedette.destinations.custom.destination import NotSent, Refused, declined, within_timeout
from vedette.workflows.context import Context, Scope
from vedette.workflows.effects import CANNOT_TELL, carry_out, safety_of
from vedette.workflows.signals import TryAgain
from vedette.workflows.steps.base import Input, Step
from vedette.workflows.steps.call_settings import PythonConfig
from vedette.workflows.templates import fill_data

_LARGEST_RESULT = 1_000_000
_REMEDY = "Mend the function or its step."


class Python(Step[PythonConfig]):
    def prepare(self, scope: Scope) -> Input:
        return {"function": self.config.function, "arguments": fill_data(self.config.arguments, scope)}

    def perform(self, given: Input, context: Context) -> Any:
        def verify(key: str) -> Delivery | None:
            reply = self._within_timeout(self.config.verify or "", given, context, key)
            if reply.outcome != Outcome.SENT:
                raise TryAgain(f"{CANNOT_TELL} {reply.detail}")
            return reply if reply.result else None

        send = partial(self._within_timeout, self.config.function, given, context)
        return carry_out(context, given, safety_of(self.config), send, verify)

    def obstacle(self) -> str | None:
        try:
            for path in filter(None, [self.config.function, self.config.verify]):
                self._bound(path, self.config.arguments, "")
        except PluginFault as fault:
            return str(fault)
        return None

    def _within_timeout(self, path: str, given: Input, context: Context, key: str) -> Delivery:
        return within_timeout(lambda: self._call(path, given, context, key), path, self.config.timeout)

    def _call(self, path: str, given: Input, context: Context, key: str) -> Delivery:
        call = None
        try:
            call = self._bound(path, given["arguments"], key)
            with blamed(f"`{path}` failed", _REMEDY, NotSent, Refused):
                written = orjson.dumps(call(), default=str, option=orjson.OPT_NON_STR_KEYS)
        except (NotSent, Refused) as error:
            return declined(error, context.project.now())
        except PluginFault as fault:
            return Delivery(Outcome.UNKNOWN if call else Outcome.REFUSED, str(fault))
        if len(written) > _LARGEST_RESULT:
            return Delivery(Outcome.UNKNOWN, f"`{path}` ran, and its result is over the limit of 1 MB. Return less.")
        return Delivery(Outcome.SENT, f"`{path}` returned.", result=orjson.loads(written))

    def _bound(self, path: str, arguments: Input, key: str) -> Callable[[], Any]:
        with blamed(f"`{path}` cannot be called", _REMEDY):
            function = import_beside(path, self.config.folder)
            if inspect.iscoroutinefunction(function) or inspect.isgeneratorfunction(function):
                raise TypeError("it is async or a generator")
            signature = inspect.signature(function)
            bound = signature.bind(
                **copy.deepcopy(arguments), **({"key": key} if "key" in signature.parameters else {})
            )
        return lambda: function(*bound.args, **bound.kwargs)
