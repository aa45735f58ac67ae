"""A test's effects, which are recomputed whenever an open test changes."""

from rules.audience import EVERYONE
from rules.horror.episodes import EPISODES, MINUTES, new_episode, suffer
from rules.horror.gauges import Track
from rules.horror.harm import add_mark
from rules.horror.order import FIGHT, Slot, fight_of
from rules.horror.questions import owe
from rules.horror.reading import SIDES
from rules.horror.record import Purpose, Record, cost_of
from rules.horror.sheet import Attribute, OwedQuestion, body_of, place_of, sheet_of
from rules.parts import Character, Roll
from rules.refusal import Reason, Refusal
from rules.rolls import open_rolls
from rules.table import Table
from rules.turn import Turn


def could_reroll(table: Table, record: Record) -> bool:
    """Whether its player holds a re-roll that this test can take."""
    takes_one = record.open and not (record.blind or record.practice or record.rerolled)
    rerolls = sheet_of(table, table.character(record.character)).rerolls
    return takes_one and record.test.purpose is not Purpose.INITIATIVE and rerolls > 0


def demand_no_felling_loss(table: Table, who: Character) -> None:
    """Refuse a new roll if closing the last would apply a held loss that downs the character."""
    if table.consequences_wait:
        return
    held = (roll for roll in open_rolls(table, who) if isinstance(roll, Record) and roll.held)
    if any(cost_of(each) >= sheet_of(table, who).gauge(_track(each)).left for each in held):
        raise Refusal(
            Reason.IN_THE_WAY, f"The last roll would put {who.name} down. Re-roll it or keep it."
        )


def land_deferred(turn: Turn) -> None:
    for roll in turn.table.rolls:
        if isinstance(roll, Record) and roll.deferred:
            victim, cost = victim_of(turn.table, roll), cost_of(roll)
            with turn.on_behalf_of(roll):
                turn.set(roll.place / "deferred", False)
                if not (victim.offstage or victim.retired):
                    _exact(turn, victim, roll, cost)
                turn.set(roll.place / "cost", cost)


def victim_of(table: Table, record: Record) -> Character:
    target = record.test.target if record.test.purpose is Purpose.ATTACK else None
    return table.character(target or record.character)


def loss_of(record: Record) -> str:
    return _track(record).counted(cost_of(record))


def work_out(turn: Turn, roll: Roll) -> None:
    """Apply, hold or defer a test's cost, replacing whatever it cost before."""
    record = turn.table.part(roll.place, Record)
    if record.concealed:
        return
    if record.test.purpose is Purpose.INITIATIVE:
        _take_place(turn, record)
        return
    cost = cost_of(record)
    own_loss = cost > 0 and record.test.purpose is not Purpose.ATTACK
    avoidable = could_reroll(turn.table, record) and not record.test.odds.hopeless
    held = own_loss and avoidable and cost != record.cost
    turn.set(roll.place / "held", held)
    # A cost that was applied before the round began is corrected at once, not deferred.
    deferred = turn.table.consequences_wait and cost > 0 and not (held or record.cost)
    turn.set(roll.place / "deferred", deferred)
    due = 0 if held or deferred else cost
    if due == record.cost:
        return
    victim = victim_of(turn.table, record)
    if record.cost:
        _reverse(turn, victim, record)
    if due:
        _exact(turn, victim, record, due)
    turn.set(roll.place / "cost", due)


def _track(record: Record) -> Track:
    return Track.SANITY if record.test.attribute is Attribute.NERVE else Track.WOUNDS


def _exact(turn: Turn, victim: Character, record: Record, cost: int) -> None:
    # Everything that a roll adds to a sheet takes the roll's id, so `_reverse` can find it.
    name, track = str(record.id), _track(record)
    add_mark(turn, victim, name, track, -cost)
    if track is not Track.SANITY:
        return
    dice = list(record.episode_dice) or [turn.dice(SIDES, f"{victim.name}'s episode")]
    if EPISODES[dice[0]].timed and not dice[1:]:
        dice.append(turn.dice(SIDES, MINUTES))
    turn.settle(record.place / "episode_dice", dice)
    secret = record.audience != EVERYONE
    suffer(turn, victim, new_episode(name, dice[0], sum(dice[1:]), secret=secret))
    if all(question.id != name for question in sheet_of(turn.table, victim).questions):
        owe(turn, victim, OwedQuestion(id=name, secret=secret))


def _reverse(turn: Turn, victim: Character, record: Record) -> None:
    name, track, place = str(record.id), _track(record), place_of(victim)
    if any(mark.id == name for mark in body_of(turn.table, victim).marks):
        turn.remove(place / "marks" / name)
        turn.recount(f"gets back the {track.counted(record.cost)} that this roll took", victim)
    if track is not Track.SANITY:
        return
    sheet = sheet_of(turn.table, victim)
    if any(episode.id == name for episode in sheet.episodes):
        turn.remove(place / "episodes" / name)
    if any(question.id == name and not question.words for question in sheet.questions):
        turn.remove(place / "questions" / name)  # one that was asked can't be unasked


def _take_place(turn: Turn, record: Record) -> None:
    fight = fight_of(turn.table)
    if slot := fight.slot_of(record.character):
        turn.set(FIGHT / "slots" / slot.id / "score", record.total)
    elif fight.round:
        slot = Slot(id=str(record.character), score=record.total, rank=record.id)
        turn.insert(FIGHT / "slots", slot)
