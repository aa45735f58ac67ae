"""The data folder and its secret key."""

from pathlib import Path

from toughluck.config.data_dir import data_folder, prepare


def test_the_folder_may_be_given_from_home_or_from_here(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("TOUGHLUCK_DATA", "~/games")
    assert data_folder() == tmp_path / "games"
    monkeypatch.setenv("TOUGHLUCK_DATA", "~nobody-of-this-name/games")
    assert data_folder() == Path.cwd() / "~nobody-of-this-name/games"


def test_preparing_again_keeps_the_key_and_leaves_nothing_lying_about(tmp_path):
    assert prepare(tmp_path) == prepare(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["secret-key"]


def test_an_empty_key_is_replaced(tmp_path):
    (tmp_path / "secret-key").write_text("\n")
    assert len(prepare(tmp_path)) >= 50


def test_a_key_of_raw_bytes_is_used_as_it_is(tmp_path):
    (tmp_path / "secret-key").write_bytes(b"\xff\xfe" * 32)
    assert len(prepare(tmp_path)) == 64
    assert (tmp_path / "secret-key").read_bytes() == b"\xff\xfe" * 32
