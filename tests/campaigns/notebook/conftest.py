import pytest


@pytest.fixture
def data_folder(cast, settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
