"""`igendsl test --add`."""

TESTS = "rules/walks.tests.igen"


def test_chosen_texts_become_passing_tests_without_their_omitted_values(walks, command, rewrite):
    ran = command("test", "--add", "in.jsonl", "--record", "1", "3")
    assert (ran.status, "2 passed, 0 failed" in ran.out) == (0, True)
    source = (walks.root / TESTS).read_text()
    assert 'text "Salt Path runs for 7 km."' in source
    assert not any(words in source for words in ("Fox Loop", "Pat Mole", "quarry", "gravel"))
    assert command("fmt", "--check").status == 0
    rewrite("grammars/walks.igen", "runs for", "goes on for")
    assert command("test").status == 1


def test_earlier_bytes_stay_and_no_text_is_added_twice(walks, command):
    (walks.root / TESTS).write_bytes(b"# Mine.\r\n")
    assert "Added 3 tests" in command("test", "--add", "in.jsonl").err
    assert "Added 0 tests" in command("test", "--add", "in.jsonl").err
    content = (walks.root / TESTS).read_bytes()
    assert content.startswith(b"# Mine.\r\n\r\ntest") and b"\n" not in content.replace(b"\r\n", b"")


def test_numbers_keep_their_spelling_and_odd_text_stays_text(walks, command):
    record = '{"name": "A \\"Way\\" }\\u2028#", "length": 7.50}'
    (walks.root / "odd.jsonl").write_text(record)
    assert command("test", "--add", "odd.jsonl").status == 0
    assert '"length": 7.50' in (walks.root / TESTS).read_text()


def test_a_record_that_is_not_there_is_refused(walks, command):
    ran = command("test", "--add", "in.jsonl", "--record", "4")
    assert (ran.status, "the input has 3" in ran.err) == (1, True)
    assert not (walks.root / TESTS).exists()
