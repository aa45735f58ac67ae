"""What processes tell each other of who is connected, and how they start together."""

import msgspec
import pytest

from campaigns.models import Campaign
from rules.registry import GAMES
from table.presence import BEATS_REMEMBERED, Elsewhere, Report
from table.relay import SITTERS_IN_A_REPORT
from tests.cast import at_once
from toughluck import demo


def test_a_seat_is_present_until_the_last_process_that_holds_it_says_otherwise():
    elsewhere = Elsewhere()
    elsewhere.hear(Report("north", here=[(1, 7), (1, 8), (2, 9)]))
    elsewhere.hear(Report("south", here=[(1, 7)]))
    assert elsewhere.hear(Report("north", gone=[(1, 7), (1, 8)])) == {1: {7}}
    assert elsewhere.hear(Report("south", gone=[(1, 7)])) == {1: set()}


def test_whoever_is_not_named_again_is_forgotten():
    elsewhere = Elsewhere()
    elsewhere.hear(Report("dead", here=[(1, 7)]))
    for _ in range(BEATS_REMEMBERED - 1):
        elsewhere.hear(Report("alive", here=[(1, 8)]))
        assert elsewhere.age() == {}
    assert elsewhere.age() == {1: {8}}


def test_the_longest_report_fits_in_a_notification():
    report = Report("f" * 16, here=[(2**63 - 1, 2**63 - 1)] * SITTERS_IN_A_REPORT)
    assert len(msgspec.json.encode(report)) < 8000


@pytest.mark.django_db(transaction=True)
def test_servers_that_start_together_make_one_demo_and_print_the_same_links(monkeypatch):
    monkeypatch.setattr(demo, "GAMES", {"lucky6": GAMES["lucky6"]})
    first, second = at_once(demo.demo_links, demo.demo_links)
    assert first == second
    assert Campaign.objects.count() == 1
