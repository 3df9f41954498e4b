"""Why each training sentence gave a rule, or none."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from igendsl.language.syntax import key
from igendsl.learning.matching.cues import Cues
from igendsl.learning.matching.sources import NOTHING, source_of, word_form
from igendsl.learning.verdicts import Reason, SentenceVerdict
from igendsl.learning.wording.evidence import Evidence
from igendsl.learning.wording.marks import GAP, Cue, Mark, MarkedText, Sentence
from igendsl.learning.wording.tagging import Tagger
from igendsl.learning.wording.templates import Template, Use


def verdicts_on(
    texts: Sequence[MarkedText],
    templates: Mapping[Template, Sequence[Use]],
    evidence: Evidence,
    cues: Cues,
    tagger: Tagger,
    whole: Iterable[Use],
) -> list[SentenceVerdict]:
    """A sentence is explained if it is safe `whole`, or if its facts explain some piece of it."""
    found: dict[tuple[int, int], tuple[Reason, str]] = {}
    for template, uses in templates.items():
        verdict = evidence.objection(template) or ("synonym", "")
        for use in uses:
            place = id(use.text), use.sentence
            if verdict[0] == "synonym" or place not in found:
                found[place] = verdict
    found.update(((id(use.text), use.sentence), ("synonym", "")) for use in whole)
    verdicts = []
    for text in texts:
        edges = [*(starts[0] for starts in text.starts), len(text.text)]
        for number, sentence in enumerate(text.sentences):
            reason = found.get((id(text), number)) or _without_template(
                sentence, text, cues, tagger
            )
            written = text.text[edges[number] : edges[number + 1]].strip()
            verdicts.append(SentenceVerdict(text.pool.record.at, written, *reason))
    return verdicts


def _without_template(
    sentence: Sentence, text: MarkedText, cues: Cues, tagger: Tagger
) -> tuple[Reason, str]:
    sources = [NOTHING, *(source_of(tag.facts[0]) for tag in filter(None, [text.kind]))]
    for token in sentence:
        if isinstance(token, Mark):
            sources += [(key(tag.name), "") for tag in token.tags]
        elif isinstance(token, Cue):
            sources.append(source_of(token.tag.facts[0]))
    if GAP in sentence:
        return "unselected", ""
    for word in (word_form(str(token)) for token in sentence if tagger.is_content(token)):
        if not any(cues.explains(source, word) for source in sources):
            return "rare", word
    loose = next((each for each in sentence if isinstance(each, Mark) and each.is_loose), None)
    return ("loose", loose.surface) if loose else ("unowned", "")
