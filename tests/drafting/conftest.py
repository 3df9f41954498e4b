import csv
import io

import pytest

import igendsl
from igendsl.language.compiler import compile_sources


@pytest.fixture
def texts(tmp_path):
    """Draft a domain from a table or from records, and give the text of each, or of `later`."""

    def of(records, name="d", later=(), **options):
        records = (
            list(csv.DictReader(io.StringIO(records))) if isinstance(records, str) else records
        )
        drafted = igendsl.draft(records, name, tmp_path, dry_run=True, **options)
        domain = igendsl.Domain(compile_sources(name, drafted.files))
        found = [domain.generate(each) for each in later or records]
        assert not [each for text in found for each in (*text.unsaid, *text.notes)]
        return [text.text for text in found]

    return of
