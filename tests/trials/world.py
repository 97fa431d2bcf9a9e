"""A simulated model whose verdict follows from the condition: an item matches if it holds a capitalised word of it."""

import json
import re

from tests.support.model_server import PATH, completion, verdict

_WORD = re.compile(r"\b[A-Z]{3,}\b")


def judging(project, model, condition, titles, proposals=()):
    """Stores the items as a silent baseline. Gives the list of the requests for proposals."""
    asked = []

    def answer(request):
        system, text = (message["content"] for message in request.json["messages"])
        if "Reword the condition" in system:
            asked.append(text)
            return completion(json.dumps({"cause": "Drills.", "proposals": list(proposals)}))
        wanted = _WORD.findall(re.search("Condition: (.*)", system)[1])
        return completion(verdict(any(word in text for word in wanted)))

    model.routes[PATH] = answer
    project.watch(model=model, condition=condition)
    project.export(*titles.items())
    project.run()
    return asked


def label(project, labels, note=""):
    rows = [("news", name, is_match, note and f"{note} {name}") for name, is_match in labels.items()]
    project.export(*rows, name="labels.csv", columns=("watch", "id", "match", "note"))
    project.vedette("feedback", "--import", str(project.folder / "labels.csv"))
