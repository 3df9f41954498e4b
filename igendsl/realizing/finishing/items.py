"""The old learners' name for `igendsl.packs.items`."""

from igendsl.packs.items import last_item

__all__ = ["last_item"]
