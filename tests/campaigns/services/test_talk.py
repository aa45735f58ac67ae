"""Table talk, and whispers to and from the GM."""

from campaigns.services.talk import LONGEST
from tests.support.cast import KEY, entry_of
from tests.support.desk import done, refused, seated
from tests.support.markup import read


def heard(person, number):
    entry = read(person.get("log")).entries.get(number)
    return entry and entry.by_class("told")[0].text


def test_what_is_said_reaches_everybody_once_as_plain_words_and_redraws_no_sheet(cast):
    words, cursor = "<b>Who</b> is *there*?", cast.cursor
    before = cast.other.follow(cursor).regions
    said, retry = (entry_of(cast.player.post("say", text=words, key=KEY)) for _ in range(2))
    assert said == retry == cast.cursor
    for person in (cast.gm, cast.player, cast.other):
        assert heard(person, said) == f"Pat : {words}"
    live = cast.other.follow(cursor)
    assert [each.id for each in live.entries] == [f"entry-{said}"]
    assert live.regions == before  # so a stream sends none of them again
    assert "not one that can be undone" in refused(cast.gm.post, "undo", said)[1]


def test_a_whisper_is_between_one_player_and_the_gms_whichever_way_it_goes(cast):
    pat, cora, watcher = cast.player, seated(cast, "Cora", "gm"), seated(cast, "Screen", "watcher")
    up = entry_of(pat.post("say", text="I pocket it", to=pat.seat.pk))
    down = entry_of(cora.post("say", text="It is warm", to=pat.seat.pk))
    for person in (pat, cast.gm, cora):
        assert heard(person, up) == "Pat whispers to the GM : I pocket it"
        assert heard(person, down) == "Cora whispers to Pat : It is warm"
    for person in (cast.other, watcher):
        assert (heard(person, up), heard(person, down)) == (None, None)
    for person, choices in ((pat, ["To the GM"]), (cast.gm, ["To Pat", "To Olu"])):
        options = person.page().by_id("whisper").all("option")
        assert [each.text for each in options if "hidden" not in each.attributes] == [
            "To all",
            *choices,
        ]


def test_talk_that_cannot_be_delivered_is_refused_and_never_said_aloud_instead(cast):
    pat, olu, watcher = cast.player, cast.other, seated(cast, "Screen", "watcher")
    answer = refused(pat.post, "say", text="Psst", to=olu.seat.pk)
    assert answer == (403, "A whisper is between one player and the GM.")
    done(cast.gm.post("remove-seat", olu.seat.pk))
    for absent in (olu.seat.pk, watcher.seat.pk, cast.elsewhere.seat.pk, 0):
        answer = refused(cast.gm.post, "say", text="Psst", to=absent)
        assert answer == (409, "That player is no longer at the table.")
    assert refused(watcher.post, "say", text="Boo") == (403, "This seat only watches.")
    assert refused(pat.post, "say", text=" \n") == (422, "This can't be empty.")
    assert refused(pat.post, "say", text="a" * (LONGEST + 1))[0] == 422
    done(pat.post("say", text="a" * LONGEST))
