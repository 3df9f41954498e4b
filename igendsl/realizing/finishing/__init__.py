"""The last stage: derivations to text, with references, agreement, lists and punctuation."""

from igendsl.realizing.finishing.finisher import Finisher

__all__ = ["Finisher"]
