"""`ask`: answers a question from the stored history."""

from collections.abc import Callable

from vedette.core.errors import UsageError
from vedette.core.text import clean_text
from vedette.db.project import Project
from vedette.operations.access import acting
from vedette.operations.audit_log import Actor
from vedette.questions.report import AnswerReport

LONGEST_QUESTION = 2000
NEEDS_MODEL = (
    "A question needs a model. Add a top-level `model:` to Vedette's config, with its `name:` and either "
    "`api_key: ${OPENAI_API_KEY}` or the `base_url:` of another server."
)


def ask(
    project: Project, actor: Actor, question: str, report: Callable[[str], object] = lambda line: None
) -> AnswerReport:
    """It stores only the model's calls, each with who asked. `report` hears of its progress."""
    view = acting(project, actor)
    question = view.file.secrets.redact(clean_text(question))
    if not 0 < len(question) <= LONGEST_QUESTION:
        raise UsageError(f"Write a question of up to {LONGEST_QUESTION:,} characters.")
    if view.config.model is None:
        raise UsageError(NEEDS_MODEL)
    if not view.config.sources:
        raise UsageError("Nothing is watched yet, so there is no history to ask about. Add a watch first.")

    from vedette.questions.answer import answer_question  # with DuckDB and the model's client

    return answer_question(view, actor.stored_name, view.config.model, question, report)
