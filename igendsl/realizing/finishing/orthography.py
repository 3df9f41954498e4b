"""Spacing, capitals, articles and punctuation absorption.

Words keep their place, so an offset is final once it is given. Whatever depends on the next
word (a comma, an article, an opening quote) is held back until that word arrives.
"""

from __future__ import annotations

from igendsl.realizing.finishing import english
from igendsl.realizing.finishing.literals import Kind, Piece

_STRENGTH = ",;:"
_SHORT_WORD, _LONGEST_ECHO = 4, 40
_WORDS, _ARTICLE = Kind.WORDS, Kind.ARTICLE


class Page:
    """The text so far. `opening` holds until a sentence has its first word."""

    __slots__ = ("_gap", "_openers", "_pause", "_quotes", "article", "opening", "text")

    def __init__(self) -> None:
        self.text = self.article = ""
        self.opening = True
        self._gap = self._pause = self._openers = self._quotes = ""

    def write(self, words: str, recase: bool = False) -> int:
        """Add words as they are, or with a capital if they open a sentence; gives their offset."""
        before = self._gap
        if self._pause:
            before, self._pause = self._pause + " ", ""
        if self.article:
            before += self._article_before(words)
        if self._openers:
            before += self._openers[:-1] if words[:1] == self._openers[-1] else self._openers
            self._openers = ""
        if self.opening:
            self.opening = False
            if recase:
                words = english.capitalised(words)
        start = len(self.text) + len(before)
        self.text += before + words
        self._gap = " "
        return start

    def take_back_echo(self, words: str) -> None:
        """Unwrite the last words if a value opens with them again: `climbed` `climbed at ten`."""
        first = words.partition(" ")[0]
        is_stutter = len(first) >= _SHORT_WORD or first in english.PREPOSITIONS
        if is_stutter and first != words and not (self._pause or self.article or self._openers):
            start = self.text.rfind(f" {first}", -_LONGEST_ECHO) + 1
            if start and words.startswith(self.text[start:] + " "):
                self.text, self._gap = self.text[:start], ""

    def literal(self, pieces: tuple[Piece, ...]) -> None:
        """Add a production's own words."""
        for kind, text in pieces:
            if kind is _WORDS:
                if self.opening or self._pause or self.article or self._openers:
                    self.write(text, True)
                else:  # nothing is held back, as for most words
                    self.text += self._gap + text
                    self._gap = " "
            elif kind is _ARTICLE:
                self._hold_article(text)
            else:
                _ACTIONS[kind](self, text)

    def determine(self, article: str) -> None:
        """Put an article before the next words, unless something just before does its work."""
        last = self.text[-8:].rpartition(" ")[2].lower()
        owned = last in english.POSSESSIVE_PRONOUNS or last.endswith(("'s", "s'"))
        if not self.article and (self._pause or self.opening or not (owned or not self._gap)):
            self.article = article

    def drop_pause(self) -> None:
        self._pause = ""

    def end_sentence(self) -> None:
        self._settle()
        self._quotes = ""
        self.opening = True
        if self.text and self._gap != "\n\n":
            self._gap = " "

    def end_paragraph(self) -> None:
        if self.text:
            self._gap = "\n\n"

    def pause(self, mark: str) -> None:
        """A comma, semicolon or colon: the strongest of a run is kept, if words follow."""
        if self.article:
            self._settle()
        if self.opening or self._openers or self.text.endswith(mark):
            return
        if not self._pause or _STRENGTH.index(mark) > _STRENGTH.index(self._pause):
            self._pause = mark

    def stop(self, mark: str) -> None:
        """A closing mark, unless the last word brought its own."""
        self._settle()
        last = self.text[-3:].rstrip('"”')[-1:]
        if not (self.opening or last == mark or (mark == "." and last in "!?…")):
            self.text += mark
            self._gap = " "
        self.opening = True

    def open(self, mark: str) -> None:
        self._openers += mark

    def close(self, mark: str) -> None:
        """A closing bracket or quote. A pair with nothing between is dropped."""
        if self._openers:
            self._openers = self._openers[:-1]
        else:
            self.attach(mark)

    def attach(self, ending: str) -> None:
        """Something that follows the last word with no space."""
        self._settle()
        if not (ending == "%" and self.text.endswith(ending)):
            self.text += ending
        self._gap = " "

    def possessive(self, mark: str = "'s") -> None:
        self.attach(english.possessive_ending(self.text[-2:]).replace("'", mark[0]))

    def _quote(self, mark: str) -> None:
        """A straight quote opens or closes by turns; a lone one after an `s` is a possessive."""
        if mark in self._quotes:
            self._quotes = self._quotes.replace(mark, "")
            self.close(mark)
        elif mark == "’" or (mark == "'" and self._follows_plural()):
            self.attach(mark)
        else:
            self._quotes += mark
            self.open(mark)

    def _follows_plural(self) -> bool:
        last = self.text[-40:].rpartition(" ")[2]
        return last.endswith("s") and not (last.islower() or self.article or self._pause)

    def _join(self, mark: str) -> None:
        if self.opening and not self.article:
            self.open(mark)
        else:
            self.attach(mark)
            self._gap = ""

    def _hold_article(self, article: str) -> None:
        if self._openers or (article == "A" and not self.opening):
            self.write(article, True)
        elif not self.article:
            self.article = article

    def _article_before(self, words: str) -> str:
        article, self.article = self.article, ""
        if english.has_article(words):
            return ""
        if article[0] in "aA":
            article = article[0] + english.indefinite_article(words)[1:]
        if self.opening:
            self.opening, article = False, article.capitalize()
        return article + " "

    def _settle(self) -> None:
        """No word will follow: print what stands on its own, and drop what needed one."""
        if self.article:
            article, self.article, self._openers = self.article, "", ""
            self.write(article, True)
        self._pause = self._openers = ""


_ACTIONS = {
    Kind.PAUSE: Page.pause,
    Kind.STOP: Page.stop,
    Kind.OPENER: Page.open,
    Kind.CLOSER: Page.close,
    Kind.QUOTE: Page._quote,
    Kind.POSSESSIVE: Page.possessive,
    Kind.SUFFIX: Page.attach,
    Kind.JOINER: Page._join,
    Kind.CURRENCY: Page.open,
}
