"""Episodes: what a failed Nerve test does to a character, and for how long."""

from typing import Annotated

from msgspec import Meta, Struct

from rules.audience import EVERYONE, Audience
from rules.horror.reading import SIDES
from rules.horror.sheet import Attribute, Episode, Sheet, place_of, sheet_of, sheets_at
from rules.moves import CharacterMove, Right
from rules.parts import Character
from rules.refusal import Reason, Refusal
from rules.turn import Turn

MINUTES = "the minutes of catatonia"

MOST_EPISODES = 1000


class Row(Struct, frozen=True):
    """A row of the episode table. Tests of the `lowers` attribute keep the lower of two dice."""

    name: str
    lowers: Attribute
    at_once: str = ""
    timed: bool = False
    helpless: bool = False


EPISODES = {
    1: Row("Shaking", Attribute.REFLEX),
    2: Row("Fatigue", Attribute.BRAWN),
    3: Row("Brain Reeling", Attribute.BRAINS),
    4: Row("Rigid", Attribute.CLASS, "can't move or look away until parted from the cause"),
    5: Row("Catatonia", Attribute.NERVE, "down and unable to act", timed=True, helpless=True),
    6: Row(
        "Insane fear and violence",
        Attribute.NERVE,
        "flees, fighting anyone in the way, then is catatonic",
        timed=True,
    ),
}


def at_once(episode: Episode) -> str:
    row = EPISODES[episode.face]
    minutes = f" for {episode.minutes} minute{'' if episode.minutes == 1 else 's'}"
    return row.at_once + (minutes if row.timed else "")


def described(episode: Episode) -> str:
    row = EPISODES[episode.face]
    return f"{row.name} ({at_once(episode)})" if row.at_once else row.name


def shaken(sheet: Sheet, attribute: Attribute) -> bool:
    return any(EPISODES[episode.face].lowers is attribute for episode in sheet.episodes)


def new_episode(episode_id: str, face: int, minutes: int, *, secret: bool = False) -> Episode:
    acute = bool(EPISODES[face].at_once)
    return Episode(id=episode_id, face=face, minutes=minutes, acute=acute, secret=secret)


def suffer(turn: Turn, who: Character, episode: Episode) -> None:
    turn.insert(place_of(who) / "episodes", episode, most=MOST_EPISODES)
    turn.recount(f"has an episode: {described(episode)}", who)


def scene_ends(turn: Turn) -> None:
    for who, sheet in sheets_at(turn.table):
        for episode in sheet.episodes:
            if episode.acute:
                _come_round(turn, who, episode)


def _audience(who: Character, episode: Episode) -> Audience:
    return who.confidants if episode.secret else EVERYONE


def _come_round(turn: Turn, who: Character, episode: Episode) -> None:
    turn.set(place_of(who) / "episodes" / episode.id / "acute", False)
    turn.say(f"comes round from {EPISODES[episode.face].name}", who, _audience(who, episode))


class GiveEpisode(CharacterMove, frozen=True, kw_only=True):
    key = "horror.give-episode"
    right = Right.CORRECTOR
    face: Annotated[int, Meta(ge=1, le=SIDES)]

    def play_for(self, turn: Turn, who: Character) -> None:
        sheet_of(turn.table, who)
        minutes = turn.dice(SIDES, MINUTES) if EPISODES[self.face].timed else 0
        suffer(turn, who, new_episode(turn.new_id(), self.face, minutes))


class LiftEpisode(CharacterMove, frozen=True, kw_only=True):
    key = "horror.lift-episode"
    right = Right.CORRECTOR
    episode: str

    def play_for(self, turn: Turn, who: Character) -> None:
        for episode in sheet_of(turn.table, who).episodes:
            if episode.id == self.episode:
                turn.audience = _audience(who, episode)
                self._relieve(turn, who, episode)
                return
        raise Refusal(Reason.MISSING, f"{who.name} no longer has that episode.")

    def _relieve(self, turn: Turn, who: Character, episode: Episode) -> None:
        turn.remove(place_of(who) / "episodes" / episode.id)
        turn.say(f"is free of {EPISODES[episode.face].name}", who)


class ComeRound(LiftEpisode, frozen=True, kw_only=True):
    """End the "at once" part of an episode. Its penalty stays."""

    key = "horror.come-round"

    def _relieve(self, turn: Turn, who: Character, episode: Episode) -> None:
        if not episode.acute:
            raise Refusal(Reason.NO_EFFECT, f"{who.name} has already come round.")
        _come_round(turn, who, episode)
