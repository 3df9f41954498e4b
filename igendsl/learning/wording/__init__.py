"""Learning how to say things: productions, formats, references and examples from matched texts."""

from igendsl.learning.wording.learner import Wordings, learn_wording

__all__ = ["Wordings", "learn_wording"]
