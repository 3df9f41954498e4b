"""The syntax tree.

Nodes compare by meaning: positions and comments take no part in equality, and a tree built without
them prints through the formatter like any other. `docs/language.md` defines what each node means.
"""

# ruff: noqa: F403, F405

from igendsl.language.syntax.formulas import *
from igendsl.language.syntax.nodes import *
from igendsl.language.syntax.planning import *
from igendsl.language.syntax.records import *
from igendsl.language.syntax.wording import *

Statement = (
    Comment
    | Blank
    | Setting
    | TypeDeclaration
    | Split
    | Alias
    | SelectionRule
    | Otherwise
    | Predicate
    | Schema
    | Precedence
    | Ordering
    | Production
    | Without
    | Together
    | Example
    | Ban
    | Naming
    | Pronouns
    | Format
    | Case
    | Use
    | Seen
    | ValueSet
    | Let
    | RecordsIn
    | Grouping
    | ColumnItems
    | Lookup
    | NamedOutput
    | Priority
    | Features
    | LexiconEntry
)
