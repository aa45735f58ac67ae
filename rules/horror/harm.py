"""Losing and regaining Wounds and Sanity, and what zero means."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from rules.horror.episodes import EPISODES, ComeRound, at_once
from rules.horror.gauges import MOST_MARKS, Mark, Track
from rules.horror.sheet import Enemy, Sheet, body_of, place_of, sheet_of, sheets_at
from rules.moves import CharacterMove, Right
from rules.parts import COUNTER_CEILING, Character, Retirement
from rules.refusal import Reason, Refusal
from rules.rolls import close
from rules.standing import Cause, Standing
from rules.table import Table
from rules.turn import Turn
from rules.waiting import Choice, Waiting


def causes(body: Sheet | Enemy) -> Iterator[Cause]:
    if isinstance(body, Enemy):
        if not body.wounds.left:
            yield Cause(Standing.OUT, "no Wounds left")
        return
    if not body.sanity.left:
        yield Cause(Standing.OUT, "catatonic, with no Sanity left")
    if not body.wounds.left:
        yield Cause(Standing.INCAPACITATED, "unconscious")
    if any(each.acute and EPISODES[each.face].helpless for each in body.episodes):
        yield Cause(Standing.INCAPACITATED, "catatonic")
    if body.aftermath and body.aftermath.price_due:
        yield Cause(Standing.INCAPACITATED, "the price of survival is unpaid")


def add_mark(turn: Turn, who: Character, mark_id: str, track: Track, amount: int) -> None:
    gauge = body_of(turn.table, who).gauge(track)
    before, mark = gauge.left, Mark(id=mark_id, track=track, amount=amount, most=gauge.most)
    turn.insert(place_of(who) / "marks", mark, most=MOST_MARKS)
    after = body_of(turn.table, who).gauge(mark.track).left
    if mark.amount > 0:
        turn.say(f"regains {mark.track.counted(after - before)}", who)
        return
    text = f"loses {mark.track.counted(-mark.amount)}"
    if before and not after:
        fall = "falls unconscious" if mark.track is Track.WOUNDS else "is lost to catatonia"
        text += f" and {'goes down' if who.npc else fall}"
    turn.recount(text, who)


class AdjustTrack(CharacterMove, frozen=True, kw_only=True):
    key = "horror.adjust-track"
    right = Right.CORRECTOR
    track: Track
    amount: Annotated[int, Meta(ge=-COUNTER_CEILING, le=COUNTER_CEILING)]

    def play_for(self, turn: Turn, who: Character) -> None:
        gauge = body_of(turn.table, who).gauge(self.track)
        if not self.amount or gauge.left == (gauge.most if self.amount > 0 else 0):
            state = f"{gauge.left} of {self.track.counted(gauge.most)}"
            raise Refusal(Reason.NO_EFFECT, f"{who.name} has {state}, and that would not change.")
        add_mark(turn, who, turn.new_id(), self.track, self.amount)


class RuleOnFate(CharacterMove, frozen=True, kw_only=True):
    key = "horror.rule-on-fate"
    dead: bool

    def play_for(self, turn: Turn, who: Character) -> None:
        sheet = sheet_of(turn.table, who)
        if who.retired or not _fate_unknown(sheet):
            raise Refusal(Reason.OUTDATED, f"There is nothing to decide about {who.name}.")
        turn.set(place_of(who) / "marks" / str(sheet.wounds.emptied_by) / "ruled", True)
        for roll in turn.table.rolls:
            if str(roll.id) == sheet.wounds.emptied_by:
                close(turn, roll)  # or an amendment could take the Wound back from under the ruling
        if self.dead:
            turn.set(who.place / "retired", Retirement.DEAD)
        turn.recount("is dead" if self.dead else "is unconscious, but alive", who)


def _fate_unknown(sheet: Sheet) -> bool:
    wounds = sheet.wounds
    last_blow = (mark for mark in sheet.marks if mark.id == wounds.emptied_by)
    return not wounds.left and any(not mark.ruled for mark in last_blow)


def waiting(table: Table) -> Iterator[Waiting]:
    for who, sheet in sheets_at(table):
        if _fate_unknown(sheet):
            yield Waiting(
                id=f"unconscious-{who.id}",
                title=f"{who.name} has no Wounds left.",
                detail="You say whether they are dead.",
                choices=(
                    Choice("Alive", RuleOnFate(character=who.id, dead=False)),
                    Choice("Dead", RuleOnFate(character=who.id, dead=True)),
                ),
            )
        for episode in sheet.episodes if sheet.sanity.left else ():
            if episode.acute:
                yield Waiting(
                    id=f"episode-{episode.id}",
                    title=f"{who.name}: {EPISODES[episode.face].name}.",
                    detail=f"{at_once(episode).capitalize()}.",
                    choices=(Choice("It passes", ComeRound(character=who.id, episode=episode.id)),),
                )
