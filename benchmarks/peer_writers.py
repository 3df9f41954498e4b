"""The `biography` domain's sentences, written with pyrealb and with Jinja.

    python -m benchmarks.peer_writers RECORDS.jsonl

The peers are handed their content by a few lines of Python. They have one wording for each
sentence, so they choose nothing, and they report no facts. Nothing of igendsl is imported, so that
a process can be timed as a whole.
"""

from __future__ import annotations

import json
import sys
from calendar import month_name
from collections.abc import Callable, Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import pyrealb
from pyrealb import CP, NP, PP, SP, VP, C, D, N, P, Pro, Q, S, V

Data = dict[str, Any]


def full_name(person: Data) -> str:
    return f"{person['name']['first']} {person['name']['last']}"


def when(event: Data) -> tuple[str, str]:
    year, *rest = event["date"].split("-")
    if not rest:
        return "in", year
    return "on", f"{int(rest[1])} {month_name[int(rest[0])]} {year}"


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
    from jinja2 import Environment

    environment = Environment()
    environment.filters.update(
        name=full_name,
        when=lambda event: " ".join(when(event)),
        a=lambda text: f"{'an' if text[0] in 'aeiouAEIO' else 'a'} {text}",
        list=lambda items: " and ".join(filter(None, [", ".join(items[:-1]), items[-1]])),
    )
    render = environment.from_string(TEMPLATE.replace("\n", "")).render
    return lambda r: "\n\n".join(filter(None, map(str.strip, render(r=r, c=content(r)).split("¶"))))


def main() -> None:
    pyrealb.loadEn()
    for line in Path(sys.argv[1]).read_text(encoding="utf-8").splitlines():
        print(with_pyrealb(json.loads(line)))


if __name__ == "__main__":
    main()
