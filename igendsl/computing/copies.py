"""Giving a computed link a copy of its item, where a selection rule follows the link.

A tag is named by its fact's path. With a copy, `select best.name` gives `$best.name` whether or
not the same player is also `$player.name` or `$captain.name`, and selects nothing of theirs.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from igendsl.computing.worksheet import Worksheet
from igendsl.knowledge.computed import NEW
from igendsl.knowledge.frames import Fact, Frame
from igendsl.language.syntax import ANY, Path, key

PathTree = dict[str, "PathTree"]


def path_tree(paths: Iterable[Path]) -> PathTree:
    """The paths by key, with those that begin alike merged."""
    tree: PathTree = {}
    for path in paths:
        branch = tree
        for step in path.steps:
            branch = branch.setdefault(key(step.name), {})
    return tree


def copy_followed(sheet: Worksheet, tree: PathTree) -> None:
    """Point each computed link on the tree's paths at a copy of what it led to."""
    record = sheet.record
    work = [(root, tree) for root in record.roots]
    if anywhere := tree.get(ANY):
        work += [(frame, anywhere) for frame in record.frames]
    seen = set()
    among: set[Fact] = set()
    for frame, branch in work:
        for name, onward in branch.items():
            copies = {}
            for link in frame.facts.get(name, ()):
                if (item := link.target) is None:
                    continue
                is_shared = link.computed and item.parent is not link
                if is_shared and (onward or link not in among):
                    copies[item] = _point(link, _copy(sheet, item, link))
                if onward and (link.target, id(onward)) not in seen:
                    seen.add((link.target, id(onward)))
                    work.append((copies.get(item, item), onward))
            if copies:
                among.update(_relinked(copies, sheet))


def _point(link: Fact, frame: Frame) -> Frame:
    if link.target is not None:
        link.target.incoming[link.key].remove(link)
    link.target = frame
    frame.incoming.setdefault(link.key, []).append(link)
    return frame


def _relinked(copies: dict[Frame, Frame], sheet: Worksheet) -> Iterator[Fact]:
    """Point each computed link from one item of a list to another at the other's copy."""
    for item, copy in copies.items():
        for links in list(item.incoming.values()):
            for link in [each for each in links if each.subject.origin in copies]:
                is_inside = copies[link.subject.origin or item] is link.subject
                if is_inside and sheet.record.originals.get(link, link).computed:
                    _point(link, copy)
                    yield link


def _copy(sheet: Worksheet, frame: Frame, link: Fact) -> Frame:
    """A copy of the frame and of the data that hangs from it. Its other links stay shared."""
    copy = Frame(
        NEW, frame.id, frame.label, frame.types, origin=frame.origin or frame, gaps=frame.gaps
    )
    sheet.adopt(copy, link)
    originals = sheet.record.originals
    for fact in [each for facts in frame.facts.values() for each in facts]:
        below, original = fact.target, originals.get(fact, fact)
        is_own = below is not None and below.parent is fact and not original.computed
        target = None if is_own else below
        made = Fact(NEW, copy, fact.attribute, fact.key, fact.text, target, fact.value, True)
        sheet.file(made)
        originals[made] = original
        if is_own and below is not None:
            _point(made, _copy(sheet, below, made))
    return copy
