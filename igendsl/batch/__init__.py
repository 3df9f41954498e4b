"""Many records: streamed in constant memory, in one process, in several, or on a Dask cluster."""

from igendsl.batch.layouts import LAYOUTS
from igendsl.batch.records import records_of
from igendsl.batch.running import Summary, generate_all, write_texts
from igendsl.batch.tasks import Result

__all__ = ["LAYOUTS", "Result", "Summary", "generate_all", "records_of", "write_texts"]
