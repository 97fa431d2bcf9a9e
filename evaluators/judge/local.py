"""The judge that needs no key. A small model says whether a text bears out the condition, and labels correct it."""

import json
import re
import threading
from collections import OrderedDict
from datetime import datetime
from itertools import accumulate

from vedette.core.domain import Change, Verdict
from vedette.core.text import digest, one_line
from vedette.evaluators.judge.base import Brief, CannotJudge, Lessons, Questions
from vedette.evaluators.judge.correction import correction, likelihood
from vedette.evaluators.judge.languages import has_readable_script, is_english
from vedette.evaluators.judge.readers import LANGUAGES, Language, Reader
from vedette.evaluators.judge.statements import PART_BYTES, split_context, statements_of
from vedette.evaluators.llm.base import Answer, CallStatus, Messages
from vedette.evaluators.llm.settings import ModelConfig

_MOST_BYTES = 10 * PART_BYTES  # of one change, which takes a few seconds
_LEAST_PART_BYTES = 200  # what a shorter part counts as
_NEAREST_LESSONS = 30  # each has to be read too
_MOST_SETS_OF_LESSONS = 64  # far more than are in use at once
_LONGEST_QUOTATION = 200
_BETWEEN = "\n\n"  # the statements that a label keeps
_REQUEST = re.compile(r"\A(please )?(tell|alert|notify|warn|let) (me|us)( know)? (when|whenever|if) ", re.IGNORECASE)


class LocalJudge:
    name = "local"
    prompt_version = "entailment-v1"

    def __init__(self) -> None:
        self.identity: object = [[each.entailment.revision for each in LANGUAGES.values()], self.prompt_version]
        self.model: ModelConfig | None = None
        self._readers: dict[Language, Reader] = {}
        self._loading = threading.Lock()
        # A question names its labels by their digest: every logged call would otherwise repeat them all.
        self._lessons: OrderedDict[str, Lessons] = OrderedDict()
        self._remembering = threading.Lock()

    def questions(self, brief: Brief, change: Change) -> Questions:
        language = _language_of(brief.condition, change)
        told = {"condition": brief.condition, "language": language, **brief.examples.model_dump()}
        if brief.lessons:
            told["marks"] = digest(brief.lessons)
            self._used(told["marks"], brief.lessons)
        wanted = {"role": "system", "content": json.dumps(told, ensure_ascii=False)}
        statements = statements_of(change)
        read = _within(statements, _MOST_BYTES)
        return Questions([[wanted, {"role": "user", "content": each}] for each in read], len(statements) - len(read))

    def ask(self, messages: Messages, now: datetime) -> Answer:
        told = json.loads(messages[0]["content"])
        language = LANGUAGES[told["language"]]
        try:
            with self._loading:
                reader = self._readers[language] = self._readers.get(language) or Reader(language)
        except Exception as error:  # the hub's client and the runtime each have errors of their own
            return Answer(CallStatus.OUTAGE, error=_not_loaded(language, error))
        examples = [
            (one_line(text, PART_BYTES), side == "match") for side in ("match", "ignore") for text in told[side]
        ]
        lessons = (*(self._used(told["marks"]) if "marks" in told else ()), *examples)
        verdict = _verdict(reader, _REQUEST.sub("", told["condition"]), lessons, messages[1]["content"])
        return Answer(CallStatus.OK, verdict, output=json.dumps(verdict.shown()), cost_usd=0.0)

    def _used(self, key: str, lessons: Lessons = ()) -> Lessons:
        """Each new label makes a new set, so the one that was used longest ago makes room."""
        with self._remembering:
            self._lessons[key] = lessons or self._lessons[key]
            self._lessons.move_to_end(key)
            if len(self._lessons) > _MOST_SETS_OF_LESSONS:
                self._lessons.popitem(last=False)
            return self._lessons[key]


def first_part(change: Change) -> str:
    """What a label keeps, to teach the judge: the start of an item, or the first changes of an update."""
    return _BETWEEN.join(_within(statements_of(change), 2 * PART_BYTES if change.kind == "updated" else 0))


def _within(statements: list[str], most_bytes: int) -> list[str]:
    sizes = accumulate(max(len(each.encode()), _LEAST_PART_BYTES) for each in statements)
    return statements[: max(sum(size <= most_bytes for size in sizes), 1)]


def _nearest(reader: Reader, condition: str, lessons: Lessons, statement: str) -> Lessons:
    """A no holds for each change of an update. A yes is taken to be for the likeliest one."""
    item = reader.vector(statement)
    each = [(text, is_match, whole) for whole, is_match in lessons for text in whole.split(_BETWEEN)]
    each.sort(key=lambda lesson: -float(item @ reader.vector(lesson[0])))
    return tuple(
        (text, is_match)
        for text, is_match, whole in each[:_NEAREST_LESSONS]
        if not is_match or text == max(whole.split(_BETWEEN), key=lambda part: reader.read(part, condition).score)
    )


def _verdict(reader: Reader, condition: str, lessons: Lessons, statement: str) -> Verdict:
    nearest = _nearest(reader, condition, lessons, statement)
    for text, is_match in nearest:
        if _plain(text) == _plain(statement):
            reason = f"Local judge: it says the same as an example or a label to {'match' if is_match else 'ignore'}."
            return Verdict(is_match, "medium", reason, 0.99)

    reading = reader.read(statement, condition)
    known = [(reader.vector(text), reader.read(text, condition).score, is_match) for text, is_match in nearest]
    shift = correction(reader.vector(statement), reading.score, known) if known else 0
    score = reading.score + shift
    chance = round(min(max(likelihood(score), 0.01), 0.99), 2)
    quoted = f"“{one_line(split_context(statement)[1], _LONGEST_QUOTATION)}”"
    taught = ", going by examples and labels" if (score > 0) != (reading.score > 0) else ""
    if score > 0:
        return Verdict(True, "medium", f"Local judge: {quoted} meets the condition{taught}.", chance)
    if reading.doubt + shift > 0:
        return Verdict.unsure(chance, f"The local judge cannot tell whether {quoted} meets the condition.")
    return Verdict(False, "medium", f"Local judge: {quoted} does not meet the condition{taught}.", round(1 - chance, 2))


def _language_of(condition: str, change: Change) -> str:
    item = change.item
    texts = [item.title, item.body, *(value for value in item.fields.values() if isinstance(value, str))]
    text = "\n".join(each for each in texts if " " in each or not each.isascii())  # ids and addresses have no language
    for what, wording in (("condition", condition), ("item", text)):
        if not has_readable_script(wording):
            raise CannotJudge(f"The local judge cannot read the script of this {what}. Set `model:`.")
    return "English" if is_english(condition) and is_english(text) else "other"


def _plain(text: str) -> str:
    return one_line(text).casefold().rstrip(".")


def _not_loaded(language: Language, error: Exception) -> str:
    folders = " and ".join(f"{model.folder_variable} to a copy of {model.name}" for model in language.models)
    return (
        f"The local judge's model could not be loaded ({error}). "
        f"Connect to huggingface.co once, set {folders}, or set `model:`."
    )
