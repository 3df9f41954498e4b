"""What stands at one place in many texts is traced to a term of the record and its filters."""

from random import Random

import numpy as np
import pytest

from igendsl.language.settings import Settings
from igendsl.language.syntax import Filter
from igendsl.learning.matching.accounts import Accounts
from igendsl.learning.matching.numerals import Numeral, Numerals
from tests.learning.conditions.tables import formulas_of
from tests.learning.script.invented import day, name


def shop(rng):
    counts = {"sold": rng.randint(1000, 9000), "returned": rng.randint(10, 900)}
    return {"town": name(rng), "opened": day(rng).isoformat(), **counts}


RECORDS = [shop(Random(seed)) for seed in range(40)]
ROWS = np.arange(len(RECORDS))


def best(texts, is_number=True):
    return Accounts(formulas_of(RECORDS)).best(ROWS, texts, is_number)


@pytest.mark.parametrize(
    ("write", "is_number", "fields", "filters"),
    [
        (lambda shop: shop["town"].upper(), False, {"town"}, ["upper"]),
        (lambda shop: str(shop["sold"]), True, {"sold"}, []),
        (lambda shop: f"{shop['sold']:,}", True, {"sold"}, ["number"]),
        (lambda shop: str(shop["sold"] - shop["returned"]), True, {"sold", "returned"}, []),
        (lambda shop: f"{(shop['sold'] + 50) // 100 / 10}", True, {"sold"}, ["scaled", "round"]),
    ],
)
def test_the_plainest_account_gives_every_text(write, is_number, fields, filters):
    fit = best(list(map(write, RECORDS)), is_number)
    assert fit.hits.all()
    assert fit.account.term.inputs == {(field,) for field in fields}
    assert [each.name for each in fit.account.filters] == filters


def test_a_mistyped_number_is_the_only_miss():
    texts = [str(record["sold"] + (row == 7)) for row, record in enumerate(RECORDS)]
    fit = best(texts)
    assert fit.account.term.field == ("sold",)
    assert np.flatnonzero(~fit.hits).tolist() == [7]


@pytest.mark.parametrize("largest", [9, 999])
def test_numbers_from_elsewhere_have_no_account(largest):
    rng = Random(-1)
    assert best([str(rng.randint(1, largest)) for _ in RECORDS]) is None


SPELLED, ORDINAL = Filter("spelled"), Filter("ordinal")


@pytest.mark.parametrize(
    ("text", "point", "numeral"),
    [
        ("42", ".", Numeral(42)),
        ("−3.50", ".", Numeral(-3.5, 2, point=".")),
        ("1,234", ".", Numeral(1234, group=",")),
        ("1,234", ",", Numeral(1.234, 3, point=",")),
        ("1 234,5", ",", Numeral(1234.5, 1, point=",", group=" ")),
        ("22nd", ".", Numeral(22, spelling=(ORDINAL,))),
        ("twenty-one", ".", Numeral(21, spelling=(SPELLED,))),
        ("Third", ".", Numeral(3, spelling=(SPELLED, ORDINAL, Filter("capital")))),
    ],
)
def test_a_numeral_is_read_with_its_look(text, point, numeral):
    assert Numerals(Settings()).read(text, point) == numeral


@pytest.mark.parametrize("text", ["1,23", "1.2.3", "1,234 567", "several", "9" * 31])
def test_what_is_no_number_under_the_decimal_mark_is_not_read(text):
    assert Numerals(Settings()).read(text, ".") is None
