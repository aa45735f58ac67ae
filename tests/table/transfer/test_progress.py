"""What an export and an import report while they run."""

import secrets

import pytest
from django.core.cache import caches
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from table.transfer import progress
from table.transfer.archive import exporting, journal_import
from tests.support.transfer import archive_of


@pytest.fixture
def token():
    return secrets.token_hex(16)


@pytest.fixture
def reports(monkeypatch, token):
    """What the page would be told after each report, with one entry to a batch."""
    seen, report = [], progress.Reporter.report

    def report_and_read(*arguments, **named):
        report(*arguments, **named)
        seen.append(progress.progress_of(token))

    monkeypatch.setattr(progress.Reporter, "report", report_and_read)
    monkeypatch.setattr(progress, "SECONDS_BETWEEN_WRITES", 0)
    monkeypatch.setattr(exporting, "BATCH", 1)
    monkeypatch.setattr(journal_import, "BYTES_AT_ONCE", 0)
    return seen


def polled(person, token):
    return person.client.get(reverse("transfer-progress"), {"progress": token}).json()


def send(person, archive, token):
    file = SimpleUploadedFile("ferry.zip", archive)
    return person.client.post(f"{reverse('import-campaign')}?progress={token}", {"file": file})


def counts(reports, stage):
    return [(each.done, each.total) for each in reports if each.stage == stage]


def test_an_export_counts_its_entries_and_is_the_same_file(cast, token, reports):
    cast.player.roll()
    total = cast.campaign.entries.count()
    response = cast.gm.get("export-campaign", progress=token)
    assert "finished" not in polled(cast.gm, token)
    archive = response.getvalue()
    assert counts(reports, "Writing the rolls and the log") == [(n, total) for n in range(total)]
    assert polled(cast.gm, token) == {"finished": True}
    assert polled(cast.gm, "0" * 32) == polled(cast.gm, "../x") == {}
    assert archive == archive_of(cast.gm)


def test_an_import_counts_its_entries_and_names_the_page_to_open(cast, token, reports):
    cast.player.roll()
    total = cast.campaign.entries.count()
    response = send(cast.gm, archive_of(cast.gm), token)
    expected = [(n + 1, total) for n in range(total)]
    assert counts(reports, "Importing the rolls and the log") == expected
    assert polled(cast.gm, token) == {"finished": True, "url": response["Location"]}


def test_a_refusal_is_reported(cast, token):
    assert send(cast.gm, b"not a zip", token).status_code == 422
    assert "ferry.zip" in polled(cast.gm, token)["error"]


def test_an_export_goes_on_if_its_progress_cannot_be_stored(cast, token, monkeypatch):
    def fail(*arguments):
        raise OSError("No space left on device")

    monkeypatch.setattr(caches["progress"], "set", fail)
    assert cast.gm.get("export-campaign", progress=token).getvalue() == archive_of(cast.gm)


def test_a_running_import_is_shown_on_its_users_other_pages_and_nobody_elses(cast, token):
    def shown(person):
        pages = (person.client.get(reverse(name)) for name in ("front", "import-campaign"))
        return [token in page.text for page in pages]

    send(cast.gm, archive_of(cast.gm), token)
    assert shown(cast.gm) == [False, False]
    progress.remember_import(cast.gm.seat.user_id, token)
    progress.Reporter(token).report("Importing the rolls and the log")
    assert (shown(cast.gm), shown(cast.player)) == ([True, True], [False, False])


def test_a_failed_import_is_shown_once_on_the_front_page(cast, token):
    send(cast.gm, b"not a zip", token)
    assert [token in cast.gm.client.get(reverse("front")).text for _ in range(2)] == [True, False]


def test_an_import_that_was_cut_off_is_shown_once_on_the_front_page(cast, token):
    progress.remember_import(cast.gm.seat.user_id, token)  # and its last report has expired
    assert [token in cast.gm.client.get(reverse("front")).text for _ in range(2)] == [True, False]
