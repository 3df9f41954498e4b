"""`igendsl watch`, with each save made while it sleeps."""

import pytest

from igendsl.cli import watch


@pytest.fixture
def watched(walks, command, monkeypatch):
    """Each report of a watch during which these saves are made, and its standard error."""

    def run(*saves):
        steps = iter([None, *(step for save in saves for step in (save, None))])

        def sleep(_):
            if (step := next(steps, KeyboardInterrupt)) is KeyboardInterrupt:
                raise step
            if step:
                step()

        monkeypatch.setattr(watch.time, "sleep", sleep)
        ran = command("watch", "in.jsonl")
        assert ran.status == 0
        return [each.partition(" --\n")[2] for each in ran.out.split("\n-- ")[1:]], ran.err

    return run


def test_a_save_shows_the_changed_words_and_the_verdict(watched, rewrite, command):
    command("test", "--add", "in.jsonl", "--record", "3")
    (first, second), _ = watched(lambda: rewrite("grammars/walks.igen", '"km"', '"miles"'))
    assert "3 texts." in first and "1 passed, 0 failed" in first
    assert "in.jsonl:3: Salt Path runs for 7 [-km-]{+miles+}." in second
    assert "2 of 3 texts changed." in second and "0 passed, 1 failed" in second
    assert "Fox Loop" not in second


def test_an_error_is_shown_and_the_next_save_is_compared_with_the_last_good_one(watched, rewrite):
    (_, broken, mended), errors = watched(
        lambda: rewrite("grammars/walks.igen", '"km"', '"km'),
        lambda: rewrite("grammars/walks.igen", '"km', '"km"'),
    )
    assert (broken, "grammars/walks.igen:3" in errors) == ("", True)
    assert mended.startswith("0 of 3 texts changed.")


def test_a_bad_record_put_first_alters_no_other_text(watched, rewrite):
    (_, second), _ = watched(
        lambda: rewrite("in.jsonl", '{"name": "Heron', '{oops\n{"name": "Heron')
    )
    assert second.startswith("in.jsonl:1") and "1 of 4 texts changed; 1 record failed." in second


def test_standard_input_cannot_be_watched(walks, command):
    assert "is no file or folder" in command("watch", "-").err
