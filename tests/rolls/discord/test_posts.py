"""What is posted, and what never is."""

import pytest

from campaigns import pictures
from campaigns.models import Recap
from campaigns.notebook import revealing, sharing
from campaigns.notebook.models import Page
from rolls.discord import delivery
from rules.audience import ONLY_GM
from rules.changes import plain
from rules.turn import Line
from tests.support import notebook
from tests.support.cast import entry_of
from tests.support.moves import MOVES, every_game


def test_a_public_roll_is_posted_with_what_happens_to_it(cast, discord, deliver):
    cast.give_luck(1)
    roll = cast.player.roll(3, question="@everyone, *now*?")
    deliver()
    cast.player.do("lucky6.spend-luck", roll=roll)
    cast.gm.undo(roll)
    deliver()
    thrown, *later = discord.lines
    assert thrown.startswith(r"🎲 **Ines** rolls for “\@everyone, \*now\*?”: **No, but")
    assert any(line.startswith("↳ Ines spends") for line in later)
    assert any("ndo" in line for line in later)


def test_nothing_from_before_the_connection_is_posted(cast, discord):
    cast.player.roll(question="Earlier")
    cast.gm.post("connect-discord", address=discord.address)
    delivery.deliver_next(delivery.due().get().pk)
    assert not discord.requests
    assert not delivery.due()


@pytest.mark.parametrize("visibility", ["gm", "blind", "self"])
def test_a_secret_roll_is_not_posted(cast, discord, deliver, visibility):
    cast.player.roll(question="MARKER", visibility=visibility)
    entry_of(cast.gm.post("free-roll", notation="2d6 # MARKER", visibility=visibility))
    deliver()
    assert not discord.requests


@pytest.mark.parametrize("visibility", ["gm", "blind"])
@pytest.mark.parametrize("keeps_up", [True, False])
def test_a_revealed_roll_is_posted_once_at_its_reveal(cast, discord, deliver, visibility, keeps_up):
    roll = cast.player.roll(question="Hidden", visibility=visibility)
    cast.other.roll(question="Between")
    if keeps_up:
        deliver()
    cast.gm.do("reveal-roll", roll=roll)
    deliver()
    between, revealed = (line for line in discord.lines if line.startswith("🎲"))
    assert "Between" in between
    assert "Hidden" in revealed
    assert "revealed" in revealed


@every_game
def test_every_game_has_its_rolls_posted(cast, discord, deliver):
    entry_of(cast.player.post("free-roll", notation="2d6+1", character=cast.player.character))
    key = cast.game.main_roll.key
    cast.player.do(key, question="Now?", **MOVES[key][1](cast))
    deliver()
    free, own = (line for line in discord.lines if line.startswith("🎲"))
    assert "rolls 2d6" in free
    assert "Now?" in own


def test_a_line_with_a_smaller_audience_than_its_entry_is_left_out(cast, discord, deliver):
    entry = cast.entry(cast.player.roll())
    lines = [Line("is seen"), Line("MARKER", audience=ONLY_GM)]
    entry.stored_lines = plain(lines)
    entry.save()
    deliver()
    assert "is seen" in discord.everything
    assert "MARKER" not in discord.everything


def test_talk_and_hidden_npcs_are_not_posted(cast, discord, deliver):
    cast.npc("MARKER")
    entry_of(cast.player.post("say", text="MARKER"))
    entry_of(cast.gm.post("say", text="MARKER", to=cast.player.seat.pk))
    cast.player.roll()
    deliver()
    assert len(discord.accepted) == 1
    assert "MARKER" not in discord.everything


def test_a_shown_page_is_posted_without_the_gms_part(cast, discord, deliver):
    notebook.page(cast.gm, "MARKER title", other_names="the keeper")
    text, secret = "Meet [[MARKER title|him]].", "MARKER\n\nHe lies."
    page = notebook.page(
        cast.gm, "A *letter*", text=text, secret=secret, other_names="MARKER", shown=True
    )
    pictures.write(pictures.path_of(cast.campaign.pk, "seal"), b"RIFF seal")
    Page.objects.filter(pk=page.pk).update(picture="seal")
    deliver()
    revealing.reveal(cast.gm.seat, page.pk, "He lies.")
    deliver()
    shown, learned = discord.accepted
    (embed,) = shown.payload["embeds"]
    assert (embed["title"], embed["description"]) == (r"A \*letter\*", "Meet him.")
    assert (embed["image"]["url"], shown.picture) == ("attachment://picture.webp", b"RIFF seal")
    assert learned.payload["embeds"][0]["description"] == "He lies."
    assert "MARKER" not in discord.everything


def test_a_page_for_some_or_a_players_own_or_one_taken_back_is_not_posted(cast, discord, deliver):
    notebook.page(cast.gm, "For two", shown=[cast.player, cast.other])
    notebook.page(cast.player, "Private")
    notebook.page(cast.player, "Shared", shown=True)
    sharing.take_back(cast.gm.seat, notebook.page(cast.gm, "A slip", shown=True).pk)
    deliver()
    assert not discord.requests


def test_a_long_page_is_cut_to_discords_limits(cast, discord, deliver):
    notebook.page(cast.gm, "@" * 80, text="A word @ 🎲. " * 2000, shown=True)
    deliver()
    assert discord.accepted[0].payload["embeds"][0]["description"].endswith("in Tough Luck.*")


def test_a_recap_is_posted_when_it_is_published_with_only_everybodys_part(cast, discord, deliver):
    cast.gm.post("start-session")
    cast.gm.post("end-session")
    session = cast.campaign.sessions.get()
    session.recaps.all().delete()
    Recap.objects.create(session=session, text="We *sailed*.")
    Recap.objects.create(session=session, text="MARKER", circle="gm")
    Recap.objects.create(session=session, text="MARKER", circle="gm", confidant=cast.player.seat)
    deliver()
    assert not discord.requests
    cast.gm.post("publish-recap", 1, published="yes")
    deliver()
    (embed,) = discord.accepted[0].payload["embeds"]
    assert (embed["title"], embed["description"]) == ("Session 1", "We *sailed*.")


def test_the_next_session_is_posted(cast, discord, deliver):
    cast.gm.post("schedule", date="2031-03-07")
    deliver()
    assert discord.lines == ["📅 The next session is on Friday 7 March 2031"]


def test_the_latest_time_is_posted_for_each_time_zone_without_the_place(cast, discord, deliver):
    cast.gm.post("schedule", date="2031-03-06", time="18:00", place="MARKER")
    cast.gm.post("schedule", date="2031-03-07", time="19:30", place="MARKER")
    deliver()
    cast.gm.post("schedule", date="")
    deliver()
    assert discord.lines == [
        r"📅 The next session is on Thursday 6 March 2031 at 18\:00 (UTC)",
        r"📅 The next session is on Friday 7 March 2031 at 19\:30 (UTC)",
        "In your time zone, that is <t:1930678200:F>.",
        "📅 The next session has no date yet",
    ]


def test_a_drafted_recap_names_only_what_everybody_found(cast, discord, deliver):
    cast.gm.post("discord-topics", topics="recaps")
    cast.gm.post("start-session")
    notebook.page(cast.gm, "The chart", secret="MARKER", shown=True)
    notebook.page(cast.gm, "MARKER ticket", shown=[cast.player])
    cast.gm.post("end-session")
    cast.gm.post("publish-recap", 1, published="yes")
    cast.gm.post("publish-recap", 1)  # withdrawn before it could be sent
    deliver()
    assert not discord.requests
    cast.gm.post("publish-recap", 1, published="yes")
    deliver()
    assert " The chart." in discord.accepted[0].payload["embeds"][0]["description"]
    assert "MARKER" not in discord.everything


def test_only_the_chosen_topics_are_posted(cast, discord, deliver):
    assert cast.gm.post("discord-topics", topics=["pages", "nonsense"]).text == "Saved."
    cast.player.roll()
    notebook.page(cast.gm, "A map", shown=True)
    assert deliver().topics == ["pages"]
    assert [each.payload["embeds"][0]["title"] for each in discord.accepted] == ["A map"]


def test_a_backlog_goes_in_few_messages_and_in_order(cast, discord, deliver):
    for number in range(60):
        entry_of(cast.gm.post("free-roll", notation=f"d6 # number {number} {'x' * 100}"))
    deliver()
    assert [line.split("number ")[1].split()[0] for line in discord.lines] == [*map(str, range(60))]
    assert len(discord.accepted) < 10
