"""Random syntax trees with awkward names, for the properties that every statement must have."""

import random

from igendsl.language import syntax as s
from igendsl.language.tokens import KEYWORDS

AWKWARD = (
    "a b",
    "",
    "1st",
    "a.b",
    "a.",
    "^a",
    "@type",
    "@",
    "$",
    "`",
    '"',
    "\\",
    "#",
    "é-ü",
    "名前",
)
PLAIN = ("p", "x_1", "VP", "count", "round", "a_rather_long_name_for_a_thing")
TEXTS = (
    "a\nb",
    '"\\',
    "\u2028",
    "# {",
    "\U000e0001",
    "2",
    "00",
    "-1",
    " ",
    "even",
    "\x00",
    "word " * 6,
)
REMARKS = ("", "", "10+ texts", "# loud", ' "indented" {')
NUMBERS = ("0", "-2.50", "1e3", "12")
DEPTH = 3


class Trees:
    """Each public method makes a node of some kind. `depth` is how much further it may nest."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.in_schema = False

    def pick(self, *choices):
        return self.random.choice(choices)

    def flag(self):
        return self.pick(False, True)

    def some(self, make, least=1, most=3):
        return tuple(make() for _ in range(self.random.randint(least, most)))

    def few(self, make):
        return self.some(make, 0, self.pick(0, 2))

    def maybe(self, make):
        return make() if self.flag() else None

    def one(self, *makers):
        return self.pick(*makers)()

    def line(self, kind, *fields):
        return kind(*fields, comment=self.pick(*REMARKS))

    def body(self, *makers):
        return self.some(lambda: self.one(lambda: s.Comment(self.pick(*REMARKS)), *makers), 0)

    # Names and formulas

    def text(self):
        return self.pick(*TEXTS, *AWKWARD)

    def word(self):
        return self.pick(*self.pick(sorted(KEYWORDS), sorted(KEYWORDS), PLAIN, (self.text(),)))

    def name(self):
        return s.Name(self.word())

    def path(self):
        def step():
            return s.Step(
                self.word(), self.random.random() < 0.2, self.pick(None, None, None, 1, -2)
            )

        return s.Path(self.some(step, 1, self.pick(1, 3)))

    def target(self):
        return self.one(self.path, lambda: s.Path.of(s.ANY, *self.few(self.word)))

    def tag(self):
        return s.Slot(self.pick(self.word(), self.word(), s.ANY))

    def filter(self):
        return s.Filter(
            self.pick("round", "date", *sorted(KEYWORDS - {"agree"})), self.few(self.text)
        )

    def slot(self):
        return s.Slot(self.tag().name, self.few(self.name), self.few(self.filter))

    def constant(self):
        return self.pick(
            s.Constant(self.text()),
            s.Constant(self.pick(*NUMBERS), "number"),
            s.Constant("1990-01-31", "date"),
            s.Constant(self.pick("true", "false"), "flag"),
        )

    def operand(self, depth=DEPTH):
        def inner():
            return self.operand(depth - 1)

        def formula():
            return self.formula(depth - 1)

        slot = self.path if self.in_schema else self.slot
        atoms = self.path, self.path, slot, self.constant
        if depth <= 0 or self.flag():
            return self.one(*atoms, lambda: s.Count(self.one(self.path, slot)))
        return self.one(
            lambda: s.Arithmetic(inner(), self.pick(*"+-*/"), inner()),
            lambda: s.Negative(inner()),
            lambda: self.function(depth - 1),
            lambda: s.Follow(self.function(depth - 1), self.path()),
            lambda: s.Conditional(formula(), self.condition(depth - 1), self.maybe(formula)),
        )

    def function(self, depth):
        name = self.word().replace("count", "sum")
        if self.random.random() < 0.1:
            return s.Function(name)
        arguments = self.some(lambda: self.formula(depth))
        return s.Function(name, arguments, self.guard(depth), self.sorting(depth))

    def sorting(self, depth=1):
        return self.few(lambda: s.SortKey(self.operand(depth), self.flag()))

    def formula(self, depth=DEPTH):
        made = self.pick(self.operand, self.condition)(depth)
        return made.operand if isinstance(made, s.Exists) else made

    def condition(self, depth=DEPTH):
        def inner():
            return self.condition(depth - 1)

        left = self.operand(depth - 1)
        if depth <= 0 or self.flag():
            return self.one(
                lambda: s.Compare(left, self.pick("=", "!=", "<", ">="), self.operand(depth - 1)),
                lambda: s.Member(left, self.some(self.constant, 0, 6)),
                lambda: s.Like(left, self.some(self.text, 0)),
                lambda: self.pick(s.Member, s.Like)(left, (), self.name()),
                lambda: s.IsA(left, self.name()),
                lambda: s.Exists(left),
            )
        return self.one(
            lambda: s.Not(inner()),
            lambda: s.Some(self.path(), inner()),
            lambda: self.pick(s.And, s.Or)(self.some(inner, 2)),
        )

    def guard(self, depth=DEPTH):
        return self.maybe(lambda: self.condition(depth))

    def limit(self):
        return self.pick(None, 0, 12)

    # Steps and items

    def step(self, depth=DEPTH):
        def inner():
            return self.step(depth - 1)

        def argument():
            return s.Argument(self.name(), self.maybe(self.name))

        if depth <= 0 or self.random.random() < 0.3:
            return self.pick(
                s.Call(self.word(), self.few(argument), self.flag()),
                s.SayCategory(self.head()),
                s.Boundary(self.pick("paragraph", "sentence")),
            )
        return self.one(
            lambda: s.Repeat(inner(), self.pick(*"?*+")),
            lambda: self.pick(s.Series, s.Choice)(self.some(inner, 2)),
            lambda: s.Guarded(inner(), self.condition(1)),
            lambda: s.Loop(
                self.name(), self.path(), inner(), self.guard(1), self.sorting(), self.limit()
            ),
        )

    def head(self):
        return s.Category(self.word(), self.few(self.name))

    def category(self):
        return s.Category(self.word(), self.few(self.name), self.pick(None, None, self.name()))

    def printed(self, depth):
        def feature():
            return self.pick(self.name(), s.Slot(self.word(), self.few(self.name)))

        if depth > 0 and self.flag():
            return self.bracket(depth - 1)
        return self.one(
            self.category,
            lambda: s.Words(self.text()),
            lambda: s.Mention(self.name(), self.flag()),
            lambda: s.Agree(self.slot(), self.text(), self.text()),
            lambda: s.WordForm(self.word(), self.few(feature)),
        )

    def bracket(self, depth):
        def branch():
            return s.Branch(self.items(depth), self.guard(1))

        if self.random.random() < 0.7:
            return s.Bracket(self.some(branch, 1, self.pick(1, 3)), self.flag())
        guarded = self.some(lambda: s.Branch(self.items(depth), self.condition(1)), 1, 2)
        return s.Bracket((*guarded, branch()), self.flag(), ordered=True)

    def items(self, depth=2):
        def item():
            return self.one(
                *[lambda: self.printed(depth)] * 3,
                self.slot,
                s.Glue,
                lambda: s.Listing(self.category(), self.few(self.filter)),
                lambda: s.Filtered(self.printed(depth), self.some(self.filter)),
            )

        return self.some(item, 1, self.pick(1, 3))

    # Statements

    def parameters(self):
        modes = "free", "required", "optional"
        return self.few(lambda: s.Parameter(self.word(), self.maybe(self.name), self.pick(*modes)))

    def output(self, depth=2):
        if depth and self.random.random() < 0.3:
            return self.line(s.OutputGroup, self.word(), self.body(lambda: self.output(depth - 1)))
        return self.line(s.Output, self.word(), self.path(), self.flag())

    def fields(self, kind):
        """Values for the fields of a kind of statement."""
        word, text, name, tag, some = self.word, self.text, self.name, self.tag, self.some

        def ordered():
            return self.one(name, tag)

        def keys():
            return some(lambda: s.Key(word(), self.operand()))

        def predicate_body():
            return self.body(
                self.output,
                lambda: self.line(s.Where, self.condition()),
                lambda: self.line(s.Focus, some(name)),
                lambda: self.line(s.Say, some(self.path)),
            )

        def case_body():
            records = "{}", '{"a": [1.50, {"b": null}], "#": "}"}'
            return self.body(
                lambda: self.line(s.CaseRecord, self.pick(*records)),
                lambda: self.line(s.Expectation, self.pick("text", "says", "never"), text()),
            )

        action, flag, guard = self.pick("select", "omit", "consult"), self.flag, self.guard
        within = self.pick((), (60, "characters"), (0, "words"))
        return {
            s.Setting: lambda: (word(), some(word)),
            s.Use: lambda: (text(),),
            s.TypeDeclaration: lambda: (word(), self.few(name), guard()),
            s.ValueSet: lambda: (word(), some(self.constant, 0, 30)),
            s.Let: lambda: (self.path(), self.formula()),
            s.Split: lambda: (word(), some(text)),
            s.Alias: lambda: (word(), text(), some(text), flag()),
            s.RecordsIn: lambda: (self.path(),),
            s.Grouping: lambda: (word(), keys()),
            s.ColumnItems: lambda: (word(), some(self.path)),
            s.Lookup: lambda: (word(), text(), keys()),
            s.SelectionRule: lambda: (action, self.target(), guard(), self.limit(), self.sorting()),
            s.Otherwise: lambda: (self.pick("select", "omit"),),
            s.Seen: lambda: (self.target(),),
            s.Predicate: lambda: (word(), self.parameters(), predicate_body()),
            s.Schema: lambda: (
                word(),
                self.parameters(),
                self.body(lambda: self.line(s.Steps, self.step())),
            ),
            s.Precedence: lambda: (ordered(), some(ordered)),
            s.Ordering: lambda: (some(ordered),),
            s.NamedOutput: lambda: (word(), name(), *within),
            s.Priority: lambda: (some(tag),),
            s.Production: lambda: (self.head(), self.items(), guard(), flag(), flag()),
            s.Without: lambda: (some(name),),
            s.Together: lambda: (some(tag),),
            s.Example: lambda: (text(),),
            s.Ban: lambda: (text(),),
            s.Naming: lambda: (
                word(),
                some(lambda: self.pick(s.Words(text()), self.path())),
                guard(),
                flag(),
                self.few(self.filter),
            ),
            s.Pronouns: lambda: (word(), text(), text(), text(), guard()),
            s.Format: lambda: (self.few(tag), some(self.filter), guard()),
            s.Features: lambda: (word(), some(name), guard()),
            s.LexiconEntry: lambda: (
                text(),
                some(lambda: s.WordProperty(some(word), self.maybe(text))),
            ),
            s.Case: lambda: (text(), case_body()),
        }[kind]()

    def statement(self, kind):
        self.in_schema = kind is s.Schema
        return self.line(kind, *self.fields(kind))


KINDS = [kind for kind in s.Statement.__args__ if kind not in (s.Comment, s.Blank)]
