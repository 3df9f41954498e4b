"""Numbers, dates, times and durations as people write them.

`spell` reads a value once, passes the exact number or moment through the filters, and writes it
once at the end, so that no filter reads another's text. It is a pure function.
"""

from igendsl.realizing.figures.figure import Figure
from igendsl.realizing.figures.lists import spell_list
from igendsl.realizing.figures.values import NAMES, counted, localised, plural, spell, unread

__all__ = ["NAMES", "Figure", "counted", "localised", "plural", "spell", "spell_list", "unread"]
