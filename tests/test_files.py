import os

import pytest

from sudoku_harness.files import new_folder, replacing, write_text


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(tmp_path):
    (path := tmp_path / "out.txt").write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert {each.name: each.read_text() for each in tmp_path.iterdir()} == {"out.txt": "old"}


@pytest.mark.skipif(os.name != "posix", reason="needs links and file modes")
def test_a_replaced_file_keeps_its_mode_and_the_links_to_it(tmp_path):
    (target := tmp_path / "private.txt").touch(0o600)
    (link := tmp_path / "link.txt").symlink_to(target)
    write_text(link, "new")
    assert (link.is_symlink(), target.read_text()) == (True, "new")
    assert target.stat().st_mode & 0o777 == 0o600


def test_an_error_names_the_file_that_was_asked_for(tmp_path):
    with pytest.raises(FileNotFoundError) as caught:
        write_text(tmp_path / "missing" / "out.txt", "")
    assert caught.value.filename == str(tmp_path / "missing" / "out.txt")


def test_runs_in_the_same_second_get_different_folders(tmp_path):
    folders = {new_folder(tmp_path / "results") for _ in range(5)}
    assert len(folders) == 5
    assert folders == set((tmp_path / "results").iterdir())
