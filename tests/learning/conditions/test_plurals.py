"""The formula for a plural category agrees with CLDR."""

import pytest
from babel import Locale

from igendsl.language.syntax import Path
from igendsl.learning.conditions.cases import Term
from igendsl.learning.conditions.plurals import category_of
from tests.learning.conditions.tables import formulas_of


@pytest.mark.parametrize("language", ["pl", "ru", "cs", "lt", "sl", "ar", "ro"])
def test_each_count_gets_its_category(language):
    cases = formulas_of([{"n": n} for n in range(230)]).cases
    facts = cases.facts(Term(category_of(Path.of("n"), language), "form"))
    assert [each.text for each in facts] == list(
        map(Locale.parse(language).plural_form, range(230))
    )


@pytest.mark.parametrize("language", ["en", "fr", "ja", "und", "no such language"])
def test_a_language_with_one_plural_needs_none(language):
    assert category_of(Path.of("n"), language) is None
