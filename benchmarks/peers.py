"""Whole biographies beside pyrealb and Jinja writing the same sentences, and time by record size.

python -m benchmarks.peers [--records 1000] [--show 2]

The peers are handed their content by a few lines of Python, which are timed with them. They have
one wording for each sentence, so they choose nothing, and they report no facts.
"""

from __future__ import annotations

import argparse
import re
import time
from collections.abc import Callable, Sequence
from math import inf
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import pyrealb
from jinja2 import Environment
from pyrealb import CP, NP, PP, SP, VP, C, D, N, P, Pro, Q, S, V

from igendsl.domain import Domain
from igendsl.knowledge.values import MONTHS
from igendsl.project.building import load
from tests.support.records import Data, biography_records

SIZES = (25, 50, 100, 200, 400)
ROUNDS = 3


def full_name(person: Data) -> str:
    return f"{person['name']['first']} {person['name']['last']}"


def when(event: Data) -> tuple[str, str]:
    year, *rest = event["date"].split("-")
    if not rest:
        return "in", year
    return "on", f"{int(rest[1])} {MONTHS[int(rest[0]) - 1].title()} {year}"


def content(record: Data) -> SimpleNamespace:
    """What the `biography` domain selects, and the name for the subject's later mentions."""
    won = [award for award in record["award"] if award["result"] == "won"]
    films = [(f, [a for a in won if a["reason"]["@id"] == f["@id"]]) for f in record["work"]]
    parents = [record[each] for each in ("father", "mother") if each in record]
    spouses = [marriage["spouse"] for marriage in record["marriage"]]
    last, gender = record["name"]["last"], record["gender"]
    return SimpleNamespace(
        dead="death" in record,
        female=gender == "female",
        short=full_name(record)
        if any(p["name"]["last"] == last for p in parents + spouses)
        else last,
        parents=parents,
        films=[(film, awards) for film, awards in films if awards],
        home=None if "death" in record else record.get("home"),
        clear_after_parents=all(parent["gender"] != gender for parent in parents),
        clear_after_spouses=bool(spouses) and all(each["gender"] != gender for each in spouses),
    )


def with_pyrealb(record: Data) -> str:
    """pyrealb does tense, pronouns, articles, lists, capitals and full stops."""
    c = content(record)
    tense = "ps" if c.dead else "p"

    def who(pronoun: object) -> Any:
        return Pro("I").pe(3).g("f" if c.female else "m") if pronoun else Q(c.short)

    def listed(items: Sequence[Any]) -> Any:
        return items[0] if len(items) == 1 else CP(C("and"), *items)

    def at(preposition: str, text: object) -> Any:
        return PP(P(preposition), Q(str(text))) if text else None

    def parent(person: Data, is_last: bool) -> Any:
        if "occupation" not in person:
            return Q(full_name(person))
        trade = NP(D("a"), Q(person["occupation"]))
        return NP(Q(full_name(person)).a(","), trade if is_last else trade.a(","))

    def wedding(spouse: Data, year: int) -> Any:
        trade = [D("the"), Q(spouse["occupation"])] if "occupation" in spouse else []
        return NP(*trade, Q(full_name(spouse)), at("in", year))

    def event(happening: Data) -> list[Any]:
        return [at("in", happening.get("city")), at(*when(happening))]

    job, *jobs = record["occupation"]
    first = NP(D("a"), Q(record["nationality"]) if "nationality" in record else None, Q(job))
    origins = [
        S(Q(full_name(record)), VP(V("be").t(tense), listed([first, *map(Q, jobs)]))),
        S(who(True), VP(V("be").t("ps"), Q("born"), *event(record["birth"]))),
    ]
    if c.parents:
        parents = listed([parent(each, each is c.parents[-1]) for each in c.parents])
        child = NP(D("the"), N("daughter" if c.female else "son"), PP(P("of"), parents))
        origins.append(S(who(True), VP(V("be").t(tense), child)))
    if "education" in record:
        courses = [
            NP(Q(each["subject"]), at("at", each["school"]))
            if "subject" in each
            else at("at", each["school"])
            for each in record["education"]
        ]
        origins.append(S(who(c.clear_after_parents), VP(V("study").t("ps"), listed(courses))))
    career = []
    for film, awards in c.films:
        prizes = [NP(D("the"), Q(each["title"]), at("for", each["category"])) for each in awards]
        which = SP(Pro("which"), VP(V("win").t("ps"), listed(prizes)))
        made = VP(V("make").t("ps"), NP(Q(f'"{film["title"]}"').a(","), which))
        career.append(S(at("in", film["year"]), who(career), made))
    life = []
    if weddings := [wedding(**each) for each in record["marriage"]]:
        life.append(S(who(False), VP(V("marry").t("ps"), listed(weddings))))
    family = []
    if names := [Q(each) for each in record.get("children", ())]:
        some = [N("child").n("p"), V("name").t("pp")] if names[1:] else [D("a"), N("child").a(",")]
        children = NP(*some, listed(names))
        family.append(VP(V("have").t(tense), children.a(",") if c.home else children))
    if c.home:
        family.append(VP(V("live"), at("in", c.home)))
    if family:
        life.append(S(who(c.clear_after_spouses), listed(family)))
    if c.dead:
        pronoun = family or c.clear_after_spouses
        life.append(S(who(pronoun), VP(V("die").t("ps"), *event(record["death"]))))
    paragraphs = ("".join(s.realize() for s in each).strip() for each in (origins, career, life))
    return "\n\n".join(filter(None, paragraphs))


TEMPLATE = """
{% set he = "She" if c.female else "He" %}{% set be = "was" if c.dead else "is" %}
{{ r|name }} {{ be }} {{ ((r.nationality ~ " " if r.nationality else "") ~ r.occupation|list)|a }}.
 {{ he }} was born{% if r.birth.city %} in {{ r.birth.city }}{% endif %} {{ r.birth|when }}.
{% if c.parents %} {{ he }} {{ be }} the {{ "daughter" if c.female else "son" }} of
{% for p in c.parents %} {{ p|name }}{% if p.occupation %}, {{ p.occupation|a }}{% endif %}
{% if not loop.last %}{{ "," if p.occupation }} and{% endif %}{% endfor %}.{% endif %}
{% if r.education %} {{ he if c.clear_after_parents else c.short }} studied
{% for e in r.education %}{{ " and" if not loop.first }}{{ " " ~ e.subject if e.subject }}
 at {{ e.school }}{% endfor %}.{% endif %}
{% for film, awards in c.films %}{{ "¶" if loop.first else " " }}In {{ film.year }}
 {{ c.short if loop.first else he|lower }} made "{{ film.title }}", which won
{% for w in awards %}{{ " and" if not loop.first }} the {{ w.title }} for {{ w.category }}
{% endfor %}.{% endfor %}¶
{% if r.marriage %}{{ c.short }} married{% for m in r.marriage %}{{ " and" if not loop.first }}
{{ " the " ~ m.spouse.occupation if m.spouse.occupation }} {{ m.spouse|name }} in {{ m.year }}
{% endfor %}.{% endif %}
{% if r.children or c.home %} {{ he if c.clear_after_spouses else c.short }}
{% if r.children %} {{ "had" if c.dead else "has" }}
 {{ "children named" if r.children[1:] else "a child," }} {{ r.children|list }}
{{ ", and" if c.home }}{% endif %}{{ " lives in " ~ c.home if c.home }}.{% endif %}
{% if c.dead %} {{ he if r.children or c.clear_after_spouses else c.short }} died
{% if r.death.city %} in {{ r.death.city }}{% endif %} {{ r.death|when }}.{% endif %}
"""


def jinja_writer() -> Callable[[Data], str]:
    environment = Environment()
    environment.filters.update(
        name=full_name,
        when=lambda event: " ".join(when(event)),
        a=lambda text: f"{'an' if text[0] in 'aeiouAEIO' else 'a'} {text}",
        list=lambda items: " and ".join(filter(None, [", ".join(items[:-1]), items[-1]])),
    )
    render = environment.from_string(TEMPLATE.replace("\n", "")).render
    return lambda r: "\n\n".join(filter(None, map(str.strip, render(r=r, c=content(r)).split("¶"))))


def timed(
    write: Callable[[Data], str], records: Sequence[Data], before: Callable[[], None] = lambda: None
) -> tuple[float, list[str]]:
    """CPU milliseconds a record, and the texts. `before` runs before each record, untimed."""
    spent, texts = 0.0, []
    for record in records:
        before()
        start = time.process_time()
        texts.append(write(record))
        spent += time.process_time() - start
    return spent * 1e3 / len(records), texts


def same_sentences(texts: Sequence[str], ours: Sequence[str]) -> float:
    """The share of our sentences that a peer wrote to the letter."""
    pairs = [[re.split(r"(?<=\.)\s+", t) for t in pair] for pair in zip(texts, ours, strict=True)]
    return sum(s in theirs for theirs, own in pairs for s in own) / sum(len(p[1]) for p in pairs)


def compare(domain: Domain, count: int, show: int) -> None:
    def ours(record: Data) -> str:
        return domain.generate(record).text

    def warmed(on: Sequence[Data], records: Sequence[Data]) -> tuple[float, list[str]]:
        domain.forget()
        timed(ours, on)
        return timed(ours, records)

    pyrealb.loadEn()
    records, others, jinja = biography_records(count), biography_records(count, 1), jinja_writer()
    writers = {
        "igendsl, caches emptied for each record": lambda: timed(ours, records, domain.forget),
        "igendsl, warm from other records": lambda: warmed(others, records),
        "igendsl, the same records again": lambda: warmed(records, records),
        "pyrealb": lambda: timed(with_pyrealb, records),
        "Jinja (the floor)": lambda: timed(jinja, records),
    }
    times, texts = dict.fromkeys(writers, inf), {}
    for _ in range(ROUNDS):
        for name, run in writers.items():
            spent, texts[name] = run()
            times[name] = min(times[name], spent)
    own = next(iter(texts.values()))
    print(f"{count:,} biographies of {sum(t.count('.') for t in own) / count:.1f} sentences")
    print(f"{'writer':40} {'ms a text':>10} {'rate ÷ pyrealb':>15} {'same sentences':>15}")
    for name, spent in times.items():
        same = same_sentences(texts[name], own)
        print(f"{name:40} {spent:10.3f} {times['pyrealb'] / spent:15.2f} {same:15.0%}")
    for number in range(show):
        for name in list(writers)[2:]:
            print(f"\n[{name}]\n{texts[name][number]}")


def long_career(facts: int) -> Data:
    """A biography with so many selected facts, 15 in 100 of them under `children`."""
    films = (facts * 85 // 100 - 3) // 4
    record = {key: biography_records(1)[0][key] for key in ("@type", "name", "gender")}
    return record | {
        "occupation": "director",
        "children": [f"Child{n}" for n in range(facts - 3 - 4 * films)],
        "work": [
            {"@id": f"f{n}", "@type": "film", "title": f"Film {n}", "year": 1900 + n}
            for n in range(films)
        ],
        "award": [
            {"title": f"Cup {n}", "category": "Sound", "result": "won", "reason": {"@id": f"f{n}"}}
            for n in range(films)
        ],
    }


def wide_row(facts: int) -> Data:
    """One entity whose facts all go to the fallback, in a single group."""
    listed = facts * 15 // 100
    record = {"name": "Ada", "toy": [f"toy {n}" for n in range(listed)]}
    return record | {f"part {n}": f"v{n}" for n in range(facts - listed - 1)}


def growth(label: str, domain: Domain, make: Callable[[int], Data]) -> None:
    print(f"\n{label:22} {'said':>5} {'cold ms':>9} {'µs a fact':>10} {'warm ms':>9}")
    domain.generate(make(SIZES[0]))
    for size in SIZES:
        records = [make(size)]
        said = len(domain.generate(records[0]).facts)
        cold, warm = (
            min(timed(lambda r: domain.generate(r).text, records, before)[0] for _ in range(7))
            for before in (domain.forget, lambda: None)
        )
        print(f"{f'{size} facts':22} {said:5} {cold:9.2f} {cold * 1e3 / size:10.0f} {warm:9.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=int, default=1000)
    parser.add_argument("--show", type=int, default=0, help="print so many texts of each writer")
    args = parser.parse_args()
    biography = load("biography", Path(__file__).parent.parent)
    compare(biography, args.records, args.show)
    growth("a long career", biography, long_career)
    growth("a wide row", Domain.from_source("otherwise select"), wide_row)


if __name__ == "__main__":
    main()
