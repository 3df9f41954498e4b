"""Regular word forms: a paradigm says how each form is made from the lemma or from another form."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from igendsl.packs.features import NONE, Features
from igendsl.packs.patterns import Endings


class Cell(NamedTuple):
    """The form that has `features` is that with the features `source`, with a new ending."""

    features: Features
    source: Features
    endings: Endings


class Paradigm(NamedTuple):
    """A cell comes after the one that it is made from."""

    cells: tuple[Cell, ...] = ()

    def forms(self, lemma: str, irregular: Mapping[Features, str]) -> dict[Features, str]:
        """All of a word's forms. An irregular one takes the place of a cell's."""
        forms = {NONE: lemma, **irregular}
        for features, source, endings in self.cells:
            if features not in forms and source in forms:
                form = endings.apply(forms[source])
                if form is not None:
                    forms[features] = form
        return forms

    def sources(self, form: str) -> list[str]:
        """The lemmas and irregular forms that this form could have been made from."""
        found: dict[Features, list[str]] = {}
        for features, source, endings in reversed(self.cells):
            for each in dict.fromkeys((form, *found.get(features, ()))):
                found.setdefault(source, []).extend(endings.sources(each))
        return list(dict.fromkeys(each for words in found.values() for each in words))
