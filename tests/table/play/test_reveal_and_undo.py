"""No stored line gets a wider audience through a reveal or an undo, but a revealed roll's own."""

import pytest

from campaigns.models import Campaign, Scene, Seat
from rolls.history import RollHistory
from rules.audience import Visibility
from rules.changes import plain
from rules.dice import ScriptedDice
from rules.lucky6.combat import AdjustBlow
from rules.lucky6.weapons import Level
from rules.moves import RollMove
from rules.refusal import Refusal
from rules.rolls import RevealRoll, Throw
from rules.story import EndScene
from rules.undo import Undo
from table.play import moves as playing
from table.play.store import load_table
from tests.support.cast import rehearsal
from tests.support.rules import cast as in_memory
from tests.support.rules.cast import GM, OTHER_PLAYER, PLAYER
from tests.support.rules.mixed import FORTUNE, HORROR, KARMA, LUCKY6
from tests.support.rules.mixed_sequences import Evening
from tests.support.rules.secrecy import VIEWERS, assert_undo_keeps_secrets

ATTEMPTS = 200
EXPORTS = ("rolls/", "rolls/export.csv", "rolls/export.json")


def store_as_the_first_release_did(entries):
    """It kept a change to pending harm secret by its entry's audience alone."""
    for entry in entries.filter(kind=AdjustBlow.key):
        entry.stored_lines = [
            {field: value for field, value in line.items() if field != "audience"}
            for line in entry.stored_lines
        ]
        entry.save()


def made_up_evening(mix, monkeypatch):
    """Return a campaign played in memory, and each of its moves with the actor and the dice."""
    script, play_with = [], in_memory.Campaign.play_with

    def recording(campaign, actor, move, dice, typed=None):
        faces = []
        number = play_with(campaign, actor, move, lambda sides: _noted(faces, dice(sides)), typed)
        script.append((actor, move, faces))
        return number

    monkeypatch.setattr(in_memory.Campaign, "play_with", recording)
    evening = Evening(mix, seed=0)
    campaign = evening.campaign
    if LUCKY6 in mix:  # rare by chance
        attack = campaign[LUCKY6].roll(5, target=in_memory.FIRST_NPC, visibility=Visibility.GM)
        campaign.play(GM, AdjustBlow(blow=str(attack), level=Level.OUT))
        campaign.undo(campaign.latest)
    if KARMA in mix:
        campaign.play_with(GM, EndScene(scene=1), evening.dice)
        campaign[KARMA].roll(6, 5, 5, 1, visibility=Visibility.GM)
    list(evening.moves(ATTEMPTS))
    return campaign, script


def _noted(faces, face):
    faces.append(face)
    return face


def rows_for(played):
    """Store a campaign's seats and characters as they were before its first move."""
    campaign = Campaign.objects.create(
        name="Made up",
        games=list(played.options),
        house=plain(played.house),
        options=plain(played.options),
    )
    Scene.objects.create(campaign=campaign)
    seats = {
        actor: Seat.objects.create(pk=actor.seat, campaign=campaign, name="Somebody", gm=actor.gm)
        for actor in (GM, PLAYER, OTHER_PLAYER)
    }
    for who in in_memory.CHARACTERS:
        campaign.characters.create(pk=who.id, seat_id=who.seat, name=who.name)
    for pk, name in enumerate(("Ghoul", "Lurker"), in_memory.FIRST_NPC):
        campaign.characters.create(pk=pk, name=name, npc=True, hidden=True, offstage=True)
    return campaign, seats


def readable(campaign):
    """Each viewer, with the number and the index of each stored line that they can read."""
    entries = list(campaign.entries.only("number", "stored_lines", "campaign"))
    visible = {
        viewer: set(campaign.entries.visible_to(viewer).values_list("number", flat=True))
        for viewer in VIEWERS
    }
    return {
        (viewer, entry.number, index)
        for entry in entries
        for index, line in enumerate(entry.lines)
        for viewer in VIEWERS
        if entry.number in visible[viewer] and line.audience.includes(viewer)
    }


def table_of(campaign):
    return load_table(Campaign.objects.get(pk=campaign.pk))


def try_undo(campaign, gm, number):
    with rehearsal():
        try:
            undo = playing.undo(gm, number)
        except Refusal:
            return
        undone = list(campaign.entries.filter(undone_by=undo.number).order_by("number"))
        assert_undo_keeps_secrets(campaign.entries.get(pk=undo.pk), undone, table_of(campaign))


def try_reveal(campaign, gm, roll, own_entries):
    with rehearsal():
        before = readable(campaign)
        reveal = playing.make_move(gm, RevealRoll(roll=roll), dice=lambda sides: 1)
        widened = {number for _, number, _ in readable(campaign) - before} - {reveal.number}
        assert widened <= own_entries
        assert campaign.entries.visible_to(VIEWERS[-1]).filter(
            number__in=own_entries
        ).count() == len(own_entries)


@pytest.mark.parametrize(
    "mix",
    [(LUCKY6,), (HORROR,), (FORTUNE,), (KARMA,), (LUCKY6, HORROR, FORTUNE, KARMA)],
    ids="+".join,
)
def test_c7_c8_no_reveal_or_undo_widens_a_stored_line(db, monkeypatch, mix):
    played, script = made_up_evening(mix, monkeypatch)
    campaign, seats = rows_for(played)
    roll_of, reveals = {}, 0  # the roll that an entry throws, follows, or undoes a step of
    for actor, move, faces in script:
        if isinstance(move, Undo):
            entry = playing.undo(seats[actor], move.entry.number)
            roll_of[entry.number] = roll_of.get(move.entry.number)
        else:
            entry = playing.make_move(seats[actor], move, dice=ScriptedDice(faces))
            if isinstance(move, RollMove):
                roll_of[entry.number] = move.roll
            elif isinstance(move, Throw) or hasattr(entry, "roll"):
                roll_of[entry.number] = entry.number
        store_as_the_first_release_did(campaign.entries.filter(pk=entry.pk))
        if entry.undoable:
            try_undo(campaign, seats[GM], entry.number)
        secret = (
            [roll.id for roll in table_of(campaign).rolls if roll.secret] if entry.about else []
        )
        if entry.about in secret:
            own = {number for number, roll in roll_of.items() if roll == entry.about}
            try_reveal(campaign, seats[GM], entry.about, own)
            reveals += 1
    assert reveals


def all_read_by(person, word):
    """What the table, a search, and the rolls' pages and exports show this person."""
    rolls = person.campaign.rolls.values_list("number", flat=True)
    pages = [person.get("search", q=word), *(person.get("roll", number) for number in rolls)]
    pages += [person.client.get(person.url("table") + path) for path in EXPORTS]
    assert all(page.status_code == 200 for page in pages)
    texts = [page.getvalue().decode() for page in pages]
    return " ".join((*person.everything().values(), *texts))


@pytest.mark.parametrize("first_release", [False, True])
@pytest.mark.parametrize("undone", [False, True])
def test_l10_c8_a_reveal_keeps_the_gms_change_to_pending_harm_secret(cast, first_release, undone):
    cast.give_luck(1)
    npc = cast.npc(revealed=True)
    cast.gm.do("lucky6.start-combat")
    attack = cast.player.roll(4, target=npc, visibility="gm")
    cast.player.do("lucky6.spend-luck", roll=attack)
    change = cast.gm.do("lucky6.adjust-blow", blow=attack, level="out")
    if first_release:
        store_as_the_first_release_did(cast.campaign.entries)
    if undone:
        cast.gm.undo(change)
    cast.gm.do("reveal-roll", roll=attack)
    assert "pending harm changed" in all_read_by(cast.gm, "pending")
    for person in (cast.player, cast.other):
        read = all_read_by(person, "pending")
        assert "spends 1 luck" in read
        assert "pending harm changed" not in read


@pytest.mark.parametrize("game", ["karma", "mixed"])
def test_c7_k7_undoing_a_scenes_end_tells_each_player_only_their_own_karma(cast):
    cast.adjust("karma", 3)
    cast.adjust("karma", 7, character=cast.other.character)
    cast.gm.undo(cast.end())
    assert "gets back 3 Karma" in all_read_by(cast.player, "back")
    assert "back 7 Karma" not in all_read_by(cast.player, "back")
    assert "back 1 Story Luck" not in all_read_by(cast.player, "back")
    assert "back 3 Karma" not in all_read_by(cast.other, "back")
    assert " back " not in cast.watcher.get("log").text
    assert cast.other.history("karma", of=cast.player).status_code == 403


@pytest.mark.parametrize("game", ["mixed"])
def test_c7_a_rolls_history_strikes_out_the_loss_of_an_undone_round(cast):
    cast.gm.do("lucky6.start-combat")
    cast.player.roll(1, game="horror", attribute="brawn", defend="yes")
    cast.gm.undo(cast.gm.do("lucky6.end-round", round=1))
    (account,) = RollHistory(cast.now, cast.gm.seat.actor).newest(cast.campaign.rolls.all(), 1)
    (sequel,) = account.follow_ups
    assert (sequel.sentences[0].text, sequel.undone) == ("Ines loses 1 Wound", True)
