"""Files to import, and a folder for each test's pictures."""

from typing import NamedTuple

import pytest
from django.test import override_settings

from tests.support.cast import rehearsal
from tests.support.luck import MixedCast
from tests.support.transfer import archive_of, file_of, play_a_long_story


class Exports(NamedTuple):
    archive: bytes
    character: bytes


@pytest.fixture(autouse=True)
def own_folder(settings, tmp_path):
    settings.DATA_FOLDER = tmp_path


@pytest.fixture(scope="session")
def story(django_db_setup, django_db_blocker, tmp_path_factory):
    """The long story's files, from a server that is gone."""
    with (
        django_db_blocker.unblock(),
        override_settings(DATA_FOLDER=tmp_path_factory.mktemp("gone"), WHITENOISE_AUTOREFRESH=True),
        pytest.MonkeyPatch.context() as monkeypatch,
        rehearsal(),
    ):
        cast = MixedCast(monkeypatch)
        play_a_long_story(cast)
        return Exports(archive_of(cast.gm), file_of(cast.player))
