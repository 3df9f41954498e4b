"""Other tools' files as domains of ours."""

from igendsl.importing.openschema import Imported, convert, import_openschema

__all__ = ["Imported", "convert", "import_openschema"]
