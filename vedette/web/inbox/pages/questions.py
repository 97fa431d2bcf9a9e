"""A question about the stored history, and its answer."""

from starlette.responses import Response

from vedette.core.errors import UsageError
from vedette.operations.questions import LONGEST_QUESTION, NEEDS_MODEL, ask
from vedette.questions.checks import MARKS
from vedette.web.inbox.forms import Text
from vedette.web.inbox.request import PageRequest, action, page


def form(request: PageRequest) -> Response:
    return request.show("ask", longest=LONGEST_QUESTION, refusal=None if request.project.config.model else NEEDS_MODEL)


def answer(request: PageRequest, question: Text) -> Response:
    """The page is not kept. Sent again, the same question reuses its stored calls."""
    try:
        report = ask(request.project, request.actor, question)
    except UsageError as error:
        return request.show("ask", 400, longest=LONGEST_QUESTION, refusal=request.project.safe_message(error))
    cited = {each["mark"]: each for each in report["citations"]}
    pieces = MARKS.split(report["answer"] or "")  # text and marks by turns
    return request.show("ask", longest=LONGEST_QUESTION, report=report, cited=cited, pieces=pieces)


ROUTES = [page("/ask", form), action("/ask", answer)]
