"""An `omit` reaches a value under every name that a `let` gives it."""

from igendsl import Domain

RECORD = {"line": [{"item": "rye", "sold": 3}, {"item": "bun", "sold": 1}]}
BEST = "let best = greatest(line by sold).item\nlet total = sum(line.sold)\nselect best, total\n"


def test_a_picked_value_is_said_until_its_source_is_omitted():
    assert "rye" in Domain.from_source(BEST).generate(RECORD).text
    assert "rye" not in Domain.from_source(BEST + "omit line.item").generate(RECORD).text


def test_a_figure_worked_out_from_omitted_values_is_still_said():
    assert "4" in Domain.from_source(BEST + "omit line.sold").generate(RECORD).text


def test_a_zipped_value_is_hidden_with_its_column():
    rules = "let thing = zipped(name, price, size)\nselect thing.name, thing.price, thing.size\n"
    record = {"name": ["Ash", "Elm"], "price": [51, 62], "size": [7, 8]}
    text = Domain.from_source(rules + "omit price").generate(record).text
    assert "7" in text
    assert "51" not in text
