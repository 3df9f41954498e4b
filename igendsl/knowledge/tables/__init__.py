"""From rows to records: `records in`, `items`, `lookup` and `group`."""

from igendsl.knowledge.tables.shaping import Shaped, Shaping

__all__ = ["Shaped", "Shaping"]
