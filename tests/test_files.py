import pytest

from igendsl.files import read_bytes, read_text, replacing, write_all, write_atomically
from igendsl.language.diagnostics import IgenError


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    (tmp_path / "a").write_bytes("\ufeffé\r\nb\r\n".encode())
    assert read_text(tmp_path / "a") == "é\nb\n"


def test_another_encoding_is_refused_with_its_line(tmp_path):
    (tmp_path / "a").write_bytes("a\né".encode("cp1252"))
    with pytest.raises(IgenError, match=r"a:2: error\[not-utf8\]"):
        read_text(tmp_path / "a")


def test_a_file_over_the_limit_is_refused(tmp_path):
    (tmp_path / "a").write_text("abc")
    with pytest.raises(IgenError, match="too-large"):
        read_bytes(tmp_path / "a", limit=2)


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(tmp_path):
    write_atomically(tmp_path / "a", "old")
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "a") as stream:
        stream.write("new")
        raise KeyboardInterrupt
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a", "old")]


def test_if_one_file_cannot_be_written_none_is(tmp_path):
    write_atomically(tmp_path / "a", "old")
    with pytest.raises(IgenError, match="cannot write"):
        write_all({tmp_path / "a": "new", tmp_path / "a" / "b": "new"})
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a", "old")]


def test_writing_keeps_links_and_permissions(tmp_path):
    write_atomically(tmp_path / "a", "old")
    (tmp_path / "a").chmod(0o600)
    (tmp_path / "link").symlink_to("a")
    write_atomically(tmp_path / "link", "new")
    assert (tmp_path / "a").read_text() == "new"
    assert (tmp_path / "a").stat().st_mode & 0o777 == 0o600
