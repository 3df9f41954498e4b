"""The nodes of a production's items."""

from __future__ import annotations

from igendsl.language import syntax as s
from igendsl.language.builder.formulas import (
    FormulaBuilder,
    MaybeCondition,
    NameTuple,
    dotted,
    name_of,
    text_of,
)
from igendsl.language.diagnostics import Position
from igendsl.language.tokens import POSSESSIVE, Token, unquote


def _bracket(parts: tuple[s.Branch | Token, ...], optional: bool) -> s.Bracket:
    branches = tuple(each for each in parts if isinstance(each, s.Branch))
    ordered = any(isinstance(each, Token) and each.text == "else" for each in parts)
    return s.Bracket(branches, optional, ordered, at=branches[0].at)


class ItemBuilder(FormulaBuilder):
    def words(self, text: Token) -> s.Words:
        return s.Words(text_of(text), at=text.at)

    def slot(self, tag: Token, variables: NameTuple | None, *filters: s.Filter) -> s.Slot:
        return s.Slot(dotted(tag), variables or (), filters, at=tag.at)

    def filter(self, name: Token, *arguments: Token) -> s.Filter:
        return s.Filter(text_of(name), tuple(map(text_of, arguments)), at=name.at)

    def mention(self, token: Token) -> s.Mention:
        possessive = token.text.endswith(POSSESSIVE)
        spelling = token.text[1 : -2 if possessive else None]
        at = Position(token.file, token.line, token.column + 1, len(spelling))
        return s.Mention(s.Name(unquote(spelling, at), at=at), possessive, at=token.at)

    def category(
        self, name: Token, variables: NameTuple | None, end: Token | None = None
    ) -> s.Category:
        return s.Category(text_of(name), variables or (), name_of(end) if end else None, at=name.at)

    def agree(self, slot: s.Slot, one: Token, many: Token) -> s.Agree:
        return s.Agree(slot, text_of(one), text_of(many), at=slot.at)

    def glue(self, sign: Token) -> s.Glue:
        return s.Glue(at=sign.at)

    def word_form(self, word: Token, *features: s.Slot | s.Name) -> s.WordForm:
        return s.WordForm(text_of(word), features, at=word.at)

    def agreeing(self, token: Token, variables: NameTuple | None = None) -> s.Slot | s.Name:
        return self.slot(token, variables) if token.type == "TAG" else name_of(token)

    def listing(self, category: s.Category, _plus: Token, *filters: s.Filter) -> s.Listing:
        return s.Listing(category, filters, at=category.at)

    def filtered(self, item: s.Filterable, *filters: s.Filter) -> s.Filtered:
        return s.Filtered(item, filters, at=item.at)

    def branch(self, items: tuple[s.Item, ...], guard: MaybeCondition = None) -> s.Branch:
        return s.Branch(items, guard, at=items[0].at)

    def bracket(self, *parts: s.Branch | Token) -> s.Bracket:
        return _bracket(parts, optional=False)

    def option(self, *parts: s.Branch | Token) -> s.Bracket:
        return _bracket(parts, optional=True)

    def items(self, *nodes: s.Node) -> tuple[s.Node, ...]:
        return nodes

    head = category
