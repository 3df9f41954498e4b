"""A value that several attributes share, and that writers put the same way for each of them.

`if you do not care about the weight` says `weight: any`. Where the same words say that value for
other attributes too, they are safer than what one writer once wrote for `colour: any`.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from igendsl.learning import tuning
from igendsl.learning.matching.verbalizing import is_flag
from igendsl.learning.wording.attributes import name_words
from igendsl.learning.wording.covering import Wording
from igendsl.learning.wording.tagging import Tagger
from igendsl.learning.wording.templates import Claim, Template

_Frame = tuple[str, str, tuple[str, ...]]
"""A value, a category, and the words that stand before the attribute's name, less any article."""


def with_shared_frames(
    wordings: Sequence[Wording], spelling: Mapping[str, str], tagger: Tagger
) -> list[Wording]:
    """The wordings, where each rare one for such a value gives way to the frame they share."""
    framed: dict[_Frame, dict[Claim, Wording]] = defaultdict(dict)
    for each in wordings if tagger.can_cut else ():
        if frame := _frame(each.template, spelling, tagger):
            framed[frame].setdefault(each.template.claims[0], each)
    kept = list(wordings)
    for frame, own in sorted(framed.items()):
        if len(own) >= tuning.LEAST_SUBJECTS:
            kept = list(_with_frame(kept, frame, own, spelling, tagger))
    return kept


def _with_frame(
    wordings: Sequence[Wording],
    frame: _Frame,
    own: Mapping[Claim, Wording],
    spelling: Mapping[str, str],
    tagger: Tagger,
) -> Iterator[Wording]:
    """`own` are the wordings in this frame. Each is borne out by the texts of them all."""
    value, category, lead = frame
    texts, shared = sum(each.texts for each in own.values()), dict(own)
    for each in wordings:
        if [said for _, said in each.template.sources] != [value]:
            yield each
            continue
        claim = each.template.claims[0]
        name = name_words(spelling[claim.tag])
        if claim not in shared and "noun" in tagger.parts(name[-1]):
            parts = (*lead, tagger.pack.articles["definite"], *name)
            shared[claim] = replace(each, template=Template(category, parts, (claim,)))
        is_firm = each.texts >= tuning.LEAST_SUBJECTS and each is not shared.get(claim)
        if is_firm or claim not in shared:
            yield each
    yield from (replace(each, texts=texts) for each in shared.values())


def _frame(template: Template, spelling: Mapping[str, str], tagger: Tagger) -> _Frame | None:
    """None unless the template says one value, which is no flag, and ends in its attribute."""
    if len(template.sources) != 1 or len(template.words) != len(template.parts):
        return None
    (tag, value), lead = template.sources[0], template.words
    while lead and tagger.is_named(lead[-1], spelling[tag]):
        lead.pop()
    if not lead or lead == template.words or is_flag(value):
        return None
    return (
        value,
        template.category,
        tuple(lead[:-1] if lead[-1] in tagger.words("articles") else lead),
    )
