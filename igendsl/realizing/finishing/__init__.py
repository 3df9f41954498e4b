"""The last stage: references, lists, formats and orthography, with every value kept opaque."""

from igendsl.realizing.finishing.finisher import Finisher

__all__ = ["Finisher"]
