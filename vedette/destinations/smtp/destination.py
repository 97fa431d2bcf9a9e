"""The `smtp` destination: one mail for each message."""

from vedette.destinations.base import Attempt, Delivery, Destination, Outcome, Payload
from vedette.destinations.message import Message
from vedette.destinations.smtp.letter import MOST_POINTS, write_letter
from vedette.destinations.smtp.session import Failure, is_final, open_session
from vedette.destinations.smtp.settings import SmtpConfig


class Smtp(Destination[SmtpConfig]):
    def send(self, payload: Payload, attempt: Attempt) -> Delivery:
        reached: list[str] = (attempt.progress or {}).get("reached", [])
        waiting = list(dict.fromkeys(each.address for each in self.config.to if each.address not in reached))
        if not waiting:
            return Delivery(Outcome.SENT, "Every recipient already has the mail.")
        letter, receipt = write_letter(payload, self.config, attempt.now), ""
        try:
            with open_session(self.config) as session:
                refused = session.address(waiting)
                if accepted := [each for each in waiting if each not in refused]:
                    receipt = session.hand_over(letter)
        except Failure as failure:
            return Delivery(failure.outcome, failure.detail)
        if not refused:
            return Delivery(Outcome.SENT, f"The server answered {receipt}.")

        reached = [*reached, *accepted]
        names = ", ".join(f"{each} ({session.spell(reply)})" for each, reply in refused.items())
        detail = f"The server refused {names}."
        others = " The other recipients have the mail, and will not get it again." if reached else ""
        if all(map(is_final, refused.values())):
            return Delivery(Outcome.REFUSED, f"{detail} Check `to:`.{others}", progress={"reached": reached})
        return Delivery(Outcome.NOT_SENT, detail + others, progress={"reached": reached})

    def holds(self, message: Message) -> bool:
        return len(message.points) <= MOST_POINTS

    def probe(self) -> str | None:
        try:
            with open_session(self.config):
                return None
        except Failure as failure:
            return failure.detail
