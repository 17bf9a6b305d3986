"""These forms offer a copy, and answer the questions that it raises."""

from flask_wtf.file import FileField
from wtforms import TextAreaField

from scorekeeper.exchange.limits import MAX_FILE_MEGABYTES
from scorekeeper.services.copies.games import Answer, GameQuestion
from scorekeeper.web.files.sent import FileOrPasteForm, fields_under
from scorekeeper.web.forms import Form


class OfferForm(FileOrPasteForm):
    name_of_paste = "Pasted games"

    file = FileField(render_kw={"data-megabytes": MAX_FILE_MEGABYTES})
    pasted = TextAreaField("The link or text", description="Hold a finger in the box, then Paste.")


class AnswersForm(Form):
    """The fields depend on the copy, so they are read from the request by name.

    `same:NAME` says who a new name is. `answer:KEY` answers the `GameQuestion` with that key.
    """

    @property
    def same(self) -> dict[str, str]:
        return {name: who for name, who in fields_under("same:", self.sent).items() if who}

    def answer_to(self, question: GameQuestion) -> Answer | None:
        given = self.sent.get(f"answer:{question.key}", "")
        return Answer(given) if given in tuple(Answer) else None
