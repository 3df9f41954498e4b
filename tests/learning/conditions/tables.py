"""Plain records as the cases that tests and accounts are sought in."""

from igendsl.knowledge.conditions import Conditions
from igendsl.knowledge.records import Reading
from igendsl.language.settings import Settings
from igendsl.learning.conditions.cases import Cases
from igendsl.learning.conditions.formulas import Formulas


def formulas_of(records):
    """The formulas on some records, each of which is about a subject of its own."""
    frames = [Reading().record(record).roots[0] for record in records]
    return Formulas(Cases(frames, range(len(frames)), Conditions(Settings())))
