"""Who should see a roll, for each choice of its visibility."""

QUESTION = "Is the purser lying?"
# By visibility and roller: who sees the dice, and who knows only that they were thrown.
WHO_SEES = {
    ("everyone", "player"): ({"gm", "player", "other"}, set()),
    ("everyone", "gm"): ({"gm", "player", "other"}, set()),
    ("gm", "player"): ({"gm", "player"}, set()),
    ("gm", "gm"): ({"gm"}, set()),
    ("blind", "player"): ({"gm"}, {"player"}),
    ("blind", "gm"): ({"gm"}, set()),
    ("self", "player"): ({"player"}, set()),
    ("self", "gm"): ({"gm"}, set()),
}
EVERYBODY = {"gm", "player", "other"}
