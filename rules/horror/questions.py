"""The yes-or-no question that a failed Nerve test earns, from owed to answered."""

from collections.abc import Iterator
from enum import StrEnum

from rules.audience import EVERYONE
from rules.horror.sheet import OwedQuestion, Sheet, place_of, sheet_of, sheets_at
from rules.moves import CharacterMove, Right
from rules.parts import Character, Question
from rules.refusal import Reason, Refusal
from rules.table import Table
from rules.turn import Turn
from rules.waiting import Choice, Waiting

MOST_QUESTIONS = 1000


class Answer(StrEnum):
    YES = "Yes"
    NO = "No"
    UNCLEAR = "Neither"


def owe(turn: Turn, who: Character, question: OwedQuestion) -> None:
    turn.insert(place_of(who) / "questions", question, most=MOST_QUESTIONS)
    turn.say("is owed a true answer to one question", who)


def _question(turn: Turn, who: Character, question_id: str) -> OwedQuestion:
    for question in sheet_of(turn.table, who).questions:
        if question.id == question_id:
            turn.audience = who.confidants if question.secret else EVERYONE
            return question
    raise Refusal(Reason.MISSING, f"{who.name} is no longer owed that question.")


class AskQuestion(CharacterMove, frozen=True, kw_only=True):
    """Ask an owed question. The player asks it, so the character need not be in play."""

    key = "horror.ask-question"
    right = Right.OWNER
    question: str
    words: Question = ""

    def play_for(self, turn: Turn, who: Character) -> None:
        question = _question(turn, who, self.question)
        if question.words:
            raise Refusal(Reason.OUTDATED, "That question has been asked already.")
        if not self.words:
            raise Refusal(Reason.INVALID, "Type a question that can be answered with yes or no.")
        turn.set(place_of(who) / "questions" / question.id / "words", self.words)
        turn.say(f"asks the GM: {self.words}", who)


class AnswerQuestion(CharacterMove, frozen=True, kw_only=True):
    """Answer a question. To correct an answer, give the old one as `instead_of`."""

    key = "horror.answer-question"
    question: str
    answer: Answer
    instead_of: Answer | None = None

    def play_for(self, turn: Turn, who: Character) -> None:
        question = _question(turn, who, self.question)
        if question.answer != (self.instead_of or "") or not question.words:
            raise Refusal(Reason.OUTDATED, "That question is not waiting for an answer.")
        if self.answer == question.answer:
            raise Refusal(Reason.NO_EFFECT, "That is its answer already.")
        turn.set(place_of(who) / "questions" / question.id / "answer", self.answer)
        which = "a corrected" if self.instead_of else "the"
        turn.recount(f"has {which} answer to “{question.words}”: {self.answer}", who)


class GrantQuestion(CharacterMove, frozen=True, kw_only=True):
    key = "horror.grant-question"
    right = Right.CORRECTOR

    def play_for(self, turn: Turn, who: Character) -> None:
        sheet_of(turn.table, who)
        owe(turn, who, OwedQuestion(id=turn.new_id()))


class StrikeQuestion(CharacterMove, frozen=True, kw_only=True):
    key = "horror.strike-question"
    right = Right.CORRECTOR
    question: str

    def play_for(self, turn: Turn, who: Character) -> None:
        question = _question(turn, who, self.question)
        turn.remove(place_of(who) / "questions" / question.id)
        which = f"“{question.words}”" if question.words else "an unasked question"
        tell = turn.recount if question.answer else turn.say  # a recap holds the answer
        tell(f"has {which} struck off", who)


def adventure_ends(turn: Turn) -> None:
    for who, sheet in sheets_at(turn.table):
        for question in sheet.questions:
            if not question.words:
                turn.remove(place_of(who) / "questions" / question.id)
                turn.say("loses a question that was never asked", who, who.confidants)


def waiting(table: Table) -> Iterator[Waiting]:
    for who in table.characters:  # the retired too: a last question is still owed its answer
        sheet = table.parts.get(place_of(who))
        for question in sheet.questions if isinstance(sheet, Sheet) else ():
            if question.words and not question.answer:
                yield Waiting(
                    id=f"question-{question.id}",
                    title=f"{who.name} asks: {question.words}",
                    detail="You owe as true an answer as you can give.",
                    choices=tuple(
                        Choice(
                            answer,
                            AnswerQuestion(character=who.id, question=question.id, answer=answer),
                        )
                        for answer in Answer
                    ),
                )
