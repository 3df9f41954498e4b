import pytest

from igendsl.domain import Domain

RULES = """
otherwise select
VP(x) -> "is huge" if $size(x) = "XL"
VP(x) -> "is tiny" if $size(x) in {"xs", 0}
VP(x) -> "dates from" $size(x) if $size(x) is year
VP(x) -> "is rather" $size(x) if $size(x) like "*ish"
VP(x) -> "has size" $size(x) if $size(x) != "M"
"""
SIZES = ["L", "xl", " XL", "M", "m", "XS", "0", "0.0", "1", "7", "1990", "bigish", "1990-01-31"]


@pytest.mark.parametrize("sizes", [SIZES, SIZES[::-1]])
def test_a_value_never_gets_the_outline_of_one_that_the_rules_tell_apart(sizes):
    domain = Domain.from_source(RULES)
    for number, size in enumerate(sizes * 6):
        record = {"name": f"Hut {number}", "size": size}
        assert domain.generate(record).text == domain.best(record, 1)[0].text
