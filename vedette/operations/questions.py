"""`ask`: answers a question from the stored history."""

from collections.abc import Callable

from vedette.core.errors import UsageError
from vedette.core.text import clean_text
from vedette.db.project import Project
from vedette.evaluators.llm.calls import Asker
from vedette.operations.audit_log import Actor
from vedette.questions.report import AnswerReport

LONGEST_QUESTION = 2000
NEEDS_MODEL = (
    "A question needs a model. Add a top-level `model:` to the config, with its `name:` and either "
    "`api_key: ${OPENAI_API_KEY}` or the `base_url:` of another server."
)


def ask(
    project: Project, actor: Actor, question: str, report: Callable[[str], object] = lambda line: None
) -> AnswerReport:
    """It stores only the model's calls, each with who asked. `report` hears of its progress."""
    question = project.file.secrets.redact(clean_text(question))
    if not 0 < len(question) <= LONGEST_QUESTION:
        raise UsageError(f"Write a question of up to {LONGEST_QUESTION:,} characters.")
    if project.config.model is None:
        raise UsageError(NEEDS_MODEL)
    if not project.config.sources:
        raise UsageError("Nothing is watched yet, so there is no history to ask about. Add a watch first.")

    from vedette.questions.answer import answer_question  # with DuckDB and the model's client

    asker = Asker(project, {"watch": None, "asked_by": actor.stored_name})  # so only the overall budget limits it
    return answer_question(project, asker, project.config.model, question, report)
