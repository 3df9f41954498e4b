"""Data-to-text from rule files that you can learn, read, edit and review.

Each name is imported on first use, so that `import igendsl` costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from igendsl.batch import generate_all, records_of, write_texts
    from igendsl.domain import Domain
    from igendsl.drafting import draft
    from igendsl.importing import import_openschema
    from igendsl.knowledge.readers import read_ontology, read_pairs, read_rows
    from igendsl.language.diagnostics import Diagnostic, IgenError
    from igendsl.learning.learn import learn, learn_domain
    from igendsl.learning.matching import align
    from igendsl.project import Project
    from igendsl.project.building import build, load
    from igendsl.project.scaffold import init
    from igendsl.realizing.text import Limit, Text
    from igendsl.review.diffing import diff
    from igendsl.review.explaining import explain
    from igendsl.review.formatting import format_files
    from igendsl.review.lint import check
    from igendsl.review.testing import run_tests

_HOMES = {
    "Diagnostic": "language.diagnostics",
    "Domain": "domain",
    "IgenError": "language.diagnostics",
    "Limit": "realizing.text",
    "Project": "project",
    "Text": "realizing.text",
    "align": "learning.matching",
    "build": "project.building",
    "check": "review.lint",
    "diff": "review.diffing",
    "draft": "drafting",
    "explain": "review.explaining",
    "format_files": "review.formatting",
    "generate_all": "batch",
    "import_openschema": "importing",
    "init": "project.scaffold",
    "learn": "learning.learn",
    "learn_domain": "learning.learn",
    "load": "project.building",
    "read_ontology": "knowledge.readers",
    "read_pairs": "knowledge.readers",
    "read_rows": "knowledge.readers",
    "records_of": "batch",
    "run_tests": "review.testing",
    "write_texts": "batch",
}

__all__ = [
    "Diagnostic",
    "Domain",
    "IgenError",
    "Limit",
    "Project",
    "Text",
    "align",
    "build",
    "check",
    "diff",
    "draft",
    "explain",
    "format_files",
    "generate_all",
    "import_openschema",
    "init",
    "learn",
    "learn_domain",
    "load",
    "read_ontology",
    "read_pairs",
    "read_rows",
    "records_of",
    "run_tests",
    "write_texts",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
