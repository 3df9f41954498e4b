"""Moved to `igendsl.project.scaffold`."""

from igendsl.project.scaffold import examples, init

__all__ = ["examples", "init"]
