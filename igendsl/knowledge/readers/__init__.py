"""Files of records, as people have them. Each format's library is imported when it is needed."""

from igendsl.knowledge.readers.columns import rows_of
from igendsl.knowledge.readers.formats import FORMATS, read_ontology, read_rows
from igendsl.knowledge.readers.pairs import read_pairs
from igendsl.knowledge.readers.source import Row

__all__ = ["FORMATS", "Row", "read_ontology", "read_pairs", "read_rows", "rows_of"]
