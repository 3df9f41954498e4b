"""Optional parts, alternatives, listings and conditions on several tags."""

from itertools import count
from random import Random

import pytest

from igendsl.language.diagnostics import IgenError
from tests.support.domains import domain, for_seeds, say

INN = {"name": "Fell Inn", "rooms": 4}
ROOMS = 'S -> @x "has" $rooms(x) "rooms" ["with" $view(x) ["and" $pool(x)]] "."'
RANKINGS = {
    "none": [],
    "nearest": ['example "[@] has [rooms] rooms."'],
    "consensus": ['example "[@] has [rooms] rooms."', "set ranker = consensus"],
    "expected": ['example "[@] has [rooms] rooms."', "set ranker = expected"],
}
ranked = pytest.mark.parametrize("ranking", RANKINGS.values(), ids=RANKINGS)


def seeded(record, *lines, seeds=60):
    realiser = domain(*lines)
    return {realiser.generate(record, seed).text for seed in range(seeds)}


@ranked
@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ({}, "Fell Inn has 4 rooms."),
        ({"view": "views"}, "Fell Inn has 4 rooms with views."),
        ({"view": "views", "pool": "baths"}, "Fell Inn has 4 rooms with views and baths."),
    ],
)
def test_an_optional_part_is_said_whenever_it_can_be(more, expected, ranking):
    assert say(INN | more, ROOMS, 'VP(x) -> "offers" $view(x)', *ranking) == expected


def test_an_optional_part_gives_way_to_a_production_that_needs_its_tag():
    lines = 'S -> @x "won" $won(x) ["in" $year(x)] "."', 'S -> $year(x) "saw" $lost(x) "."'
    record = {"name": "Ada", "won": "gold", "lost": "losses", "year": 1990}
    assert say(record, *lines) == "Ada won gold. 1990 saw losses."


def test_a_tag_in_two_optional_parts_is_said_once():
    lines = [f'S -> @x "{verb}" ${verb}(x) ["in" $year(x)] "."' for verb in ("won", "lost")]
    text = say({"name": "Ada", "won": "gold", "lost": "heart", "year": 1990}, *lines)
    assert (text.count("1990"), "won gold" in text, "lost heart" in text) == (1, True, True)


def test_an_optional_part_never_takes_another_entitys_tag():
    record = {"@triples": [["Ada", "job", "poet"], ["Bo", "job", "cook"], ["Bo", "city", "Oslo"]]}
    lines = 'S -> ["in" $city(x)] WORKS(x) "."', 'WORKS(x) -> @x "is a" $job(x)'
    assert say(record, *lines) == "Ada is a poet. In Oslo Bo is a cook."


@pytest.mark.parametrize("part", ['["and" $t{n}(x)]', "[P{n}(x)]"])
@pytest.mark.parametrize("step", [1, 2])
def test_twenty_optional_parts_take_little_work(part, step):
    parts = " ".join(part.format(n=n) for n in range(20))
    lines = [f'P{n}(x) -> "and" $t{n}(x)' for n in range(20)] * ("P" in part)
    record = {"name": "Ada", "a": "A"} | {f"t{n}": f"V{n}" for n in range(0, 20, step)}
    lines += [f'S -> @x "has" $a(x) {parts} "."']
    trace = domain(*lines).trace(record, variants=1)
    assert trace.text.text == f"Ada has {' and '.join(list(record.values())[1:])}."
    assert sum(passage.search.edges for passage, _ in trace.passages) < 100


@ranked
@pytest.mark.parametrize("test", ["not x.present", "not $present(x)"])
@pytest.mark.parametrize(("present", "words"), [(False, "no nuts"), (True, "nuts")])
def test_a_part_with_only_a_condition_is_never_left_out(test, present, words, ranking):
    line = f'S -> @x "contains" ["no" if {test}] $allergen(x) "."'
    record = {"name": "Soup", "allergen": "nuts", "present": present}
    lines = [line, *ranking, "consult present" * ("$" not in test)]
    assert say(record, *lines).startswith(f"Soup contains {words}.")


def test_a_tag_in_the_condition_of_a_part_is_consumed_only_if_the_part_is_taken():
    line = 'S -> @x "is a" ["former" if $status(x) = "retired"] $job(x) "."'
    ada = {"name": "Ada", "job": "poet"}
    assert say(ada | {"status": "retired"}, line) == "Ada is a former poet."
    assert "busy" in say(ada | {"status": "busy"}, line)
    assert say(ada, line) == "Ada is a poet."


@pytest.mark.parametrize("margin", ["x.margin", "$margin(x)"])
@pytest.mark.parametrize(("points", "verb"), [(1, "edged"), (9, "beat"), (30, "routed")])
def test_the_first_alternative_whose_condition_holds_is_the_one(margin, points, verb):
    choice = f'("edged" if {margin} < 5 else "beat" if {margin} < 20 else "routed")'
    lines = f'S -> @x {choice} $loser(x) "."', "consult margin" * ("$" not in margin)
    record = {"name": "Ayr", "loser": "Hull", "margin": points}
    assert seeded(record, *lines, seeds=8) == {f"Ayr {verb} Hull."}


def test_else_claims_nothing_of_a_missing_tag_unless_it_asks_whether_there_is_one():
    ayr = {"name": "Ayr", "rival": "Hull"}
    assert "lost" not in say(ayr, 'S -> @x ("beat" if $goals(x) > 0 else "lost to") $rival(x) "."')
    line = 'S -> @x "met" $rival(x) ("at home" if $home(x) else "away") "."'
    assert [say(ayr | each, line) for each in ({"home": True}, {"home": False}, {})] == [
        "Ayr met Hull at home.",
        "Ayr met Hull away.",
        "Ayr met Hull away.",
    ]


def test_a_part_may_ask_that_a_tag_is_missing():
    line = 'S -> @x "has" $rooms(x) "rooms" ["and no pool" if $pool(x) is missing] "."'
    assert say(INN, line) == "Fell Inn has 4 rooms and no pool."
    assert "no pool" not in say(INN | {"pool": "lido"}, line)


def test_a_part_may_test_a_tag_that_the_production_prints():
    line = 'S -> @x "has" ["only" if $rooms(x) < 5] $rooms(x) "rooms."'
    assert say(INN, line) == "Fell Inn has only 4 rooms."
    assert say(INN | {"rooms": 9}, line) == "Fell Inn has 9 rooms."


def test_alternatives_may_have_different_tags():
    line = 'S -> @x "is" ("in" $city(x) | "near" $sight(x)) "."'
    assert say({"name": "Ada", "sight": "Etna"}, line) == "Ada is near Etna."


@ranked
def test_a_seed_reaches_every_alternative_of_many_brackets(ranking):
    brackets = " ".join(f'("a{n}" | "b{n}" | ("c{n}" | "d{n}"))' for n in range(12))
    lines = f'S -> @x "has" $rooms(x) {brackets} "."', *ranking
    words = {word for text in seeded(INN, *lines) for word in text.rstrip(".").split()}
    assert {f"{letter}{n}" for letter in "abcd" for n in range(12)} <= words


def test_a_seed_reaches_every_one_of_many_equal_productions():
    lines = [f'VP(x) -> "v{n}" $rooms(x)' for n in range(15)]
    assert len(seeded(INN, *lines, seeds=150)) == 15


def test_the_first_alternative_wins_with_no_seed_and_a_ban_holds_with_one():
    line = 'S -> @x ("has" | "boasts" | "offers") "some" $rooms(x) "."'
    assert say(INN, line) == "Fell Inn has some 4."
    assert seeded(INN, line, 'ban "has some"') == {
        f"Fell Inn {verb} some 4." for verb in ("boasts", "offers")
    }


WON = 'S -> @x "won" PRIZE(x)+ "."'


@ranked
@pytest.mark.parametrize(
    ("prizes", "expected"),
    [
        (["Cup"], "the Cup"),
        (["Cup", "Vase"], "the Cup and the Vase"),
        (["Cup", "Vase", "Urn"], "the Cup, the Vase and the Urn"),
    ],
)
def test_each_value_of_a_list_is_an_item_of_a_listing(prizes, expected, ranking):
    lines = WON, 'PRIZE(x) -> "the" $prize(x)', *ranking
    assert say({"name": "Ada", "prize": prizes}, *lines) == f"Ada won {expected}."


def test_the_items_of_a_listing_keep_each_frames_values_together():
    awards = [{"cup": "Urn"}, {"cup": "Vase", "year": 1990}, {"cup": "Bowl", "year": 1991}]
    line = 'PRIZE(x) -> "the" $award.cup(x) ["in" $award.year(x)]'
    assert say({"name": "Ada", "award": awards}, WON, line) == (
        "Ada won the Urn, the Vase in 1990 and the Bowl in 1991."
    )


def test_a_long_listing_is_one_list_and_takes_work_in_step_with_its_length():
    realiser = domain(WON, 'PRIZE(x) -> $award.cup(x) ["in" $award.year(x)]')

    def work(size):
        awards = [{"cup": f"Cup{n}", "year": 1000 + n} for n in range(size)]
        trace = realiser.trace({"name": "Ada", "award": awards}, variants=1)
        assert (trace.text.text.count("won"), trace.text.unsaid) == (1, [])
        return sum(passage.search.edges for passage, _ in trace.passages)

    assert work(200) < 11 * work(20)


def test_a_listing_leaves_an_item_for_the_rest_of_its_production():
    lines = 'S -> @x "won" PRIZE(x)+ "before" PRIZE(x) "." in order', "PRIZE(x) -> $prize(x)"
    record = {"name": "Ada", "prize": ["A", "B", "C"]}
    assert say(record, *lines, "set lists = apart") == "Ada won A and B before C."


@pytest.mark.parametrize("test", ["$home(x) > $away(x)", "$home(x) > x.away", "x.home > x.away"])
@pytest.mark.parametrize(("home", "verb"), [(3, "won"), (1, "played")])
def test_a_condition_may_compare_two_values(test, home, verb):
    lines = [f'S -> @x "{word}" $home(x) "to" $away(x) "."' for word in ("played", "won")]
    record = {"name": "Ayr", "home": home, "away": 2}
    assert say(record, lines[0], f"{lines[1]} if {test}") == f"Ayr {verb} {home} to 2."


@pytest.mark.parametrize(("age", "word"), [(9, "younger"), (50, "older")])
def test_a_condition_may_compare_two_entities(age, word):
    line = 'S -> @x "has the" ("older" if y.age > x.age else "younger") "friend" $friend(x, y) "."'
    record = {"name": "Ada", "age": 30, "friend": {"name": "Bo", "age": age}}
    assert say(record, line, "consult *.age") == f"Ada has the {word} friend Bo."


GAME = {"name": "Go", "genre": ["Zork", "Myst", "Riven"]}
GENRES = 'VP(x) -> "covers" $genre(x)'


@ranked
@pytest.mark.parametrize(
    ("test", "left"),
    [
        ('$genre(x) = "Myst"', "Zork and Riven"),
        ('$genre(x) = "Zork" and $genre(x) = "Riven"', "Myst"),
        ('$genre(x) in {"Zork", "Riven"}', "Myst"),
        ('$genre(x) = "Myst" and $genre(x) != "Race"', "Zork and Riven"),
        ('$genre(x) = "Myst" and count($genre(x)) > 1', "Zork and Riven"),
    ],
)
def test_a_wording_consumes_only_the_values_of_a_list_that_it_is_about(test, left, ranking):
    text = domain(f'VP(x) -> "is tricky" if {test}', GENRES, *ranking).generate(GAME)
    assert ("is tricky" in text.text, f"covers {left}" in text.text) == (True, True)
    assert (len(text.facts), text.unsaid) == (4, [])


def test_a_wording_of_a_count_consumes_the_whole_list():
    assert say(GAME, 'VP(x) -> "is varied" if count($genre(x)) > 2') == "Go is varied."


def test_parts_may_word_different_values_of_one_list():
    parts = '["martial" if $genre(x) = "Zork"] ["tricky" if $genre(x) = "Myst"]'
    text = domain(f'S -> @x "is" {parts} "."').generate(GAME)
    assert text.text.startswith("Go is martial tricky.")
    assert ("Riven" in text.text, "Zork" in text.text, text.unsaid) == (True, False, [])


RANKED = (
    'S -> @x "is number" $rank(x) "of" $total(x) "."',
    'S -> @x "is the first of" $total(x) "." if $rank(x) = 1',
    'S -> @x "wins a duel" "." if $rank(x) = 1 and $total(x) = 2',
)


@pytest.mark.parametrize("ranker", ["nearest", "consensus", "expected"])
@pytest.mark.parametrize("examples", [[], ['example "[@] is number [rank] of [total]."']])
@pytest.mark.parametrize(
    ("rank", "total", "words"),
    [(2, 9, "is number 2 of 9"), (1, 9, "is the first of 9"), (1, 2, "wins a duel")],
)
def test_a_special_case_beats_the_general_rule(rank, total, words, examples, ranker):
    record = {"name": "Ely", "rank": rank, "total": total}
    assert say(record, *RANKED, *examples, f"set ranker = {ranker}") == f"Ely {words}."


def test_a_special_case_needs_no_tag_and_holds_for_its_entity_alone():
    lines = 'BE(x) -> "is"', 'BE(x) -> "was" if x.died', 'S -> @x BE(x) "a" $job(x) "."'
    record = {"@triples": [["Ada", "job", "poet"], ["Bo", "job", "cook"], ["Bo", "died", "1990"]]}
    text = say(record, *lines, "consult died", 'example "[@] is a [job]."')
    assert text == "Ada is a poet. Bo was a cook."


ROSE = 'S -> @x "rose" $change(x) "." if $change(x) > 0'


def test_the_fallback_is_noted_where_the_domain_has_productions_for_the_attribute():
    realiser = domain(ROSE)
    for _ in range(2):
        (note,) = realiser.generate({"name": "Ely", "change": 0, "size": 3}).notes
        assert (note.code, "$change" in note.message, note.at.line) == ("fallback", True, 2)
    assert realiser.generate({"name": "Ely", "change": 1, "size": 3}).notes == []


@pytest.mark.parametrize("more", [{"change": 0}, {"change": 1, "size": 3}])
def test_the_fallback_may_be_turned_off_or_made_an_error(more):
    text = domain(ROSE, "set fallback = off").generate({"name": "Ely"} | more)
    assert [*more][-1] in [each.fact.attribute for each in text.unsaid]
    with pytest.raises(IgenError, match=[*more][-1]):
        domain(ROSE, "set fallback = error").generate({"name": "Ely"} | more)


def test_the_note_on_a_condition_names_its_own_line_whatever_was_said_before():
    lines = [f'VP(x) -> "has" ${tag}(x) if x.size > 3' for tag in "ab"]
    warm = domain(*lines, "consult size")
    warm.generate({"name": "Ada", "a": "A", "size": 4})
    for _ in range(2):
        notes = warm.generate({"name": "Ada", "b": "B", "size": "large"}).notes
        assert [note.at.line for note in notes if note.code == "undecided"] == [3]


def sequence(rng, tags, record, depth=0):
    """Random items, and the ways to say them of the record: their words and the tags used."""
    items, ways = [], [((), 0)]
    for _ in range(rng.randint(1, 3)):
        item, options = part(rng, tags, record, depth)
        items.append(item)
        ways = [(words + more, used + n) for words, used in ways for more, n in options]
    return " ".join(items), ways


def part(rng, tags, record, depth):
    kind = rng.choice(["word", "tag", "tag", "optional", "free", "if"][: 6 if depth < 2 else 3])
    tag = next(tags)
    if kind == "word":
        return f'"{tag}"', [((tag,), 0)]
    if kind == "tag":
        if depth == 0 or rng.random() < 0.7:
            record[tag] = tag.upper()
        return f"${tag}(x)", [((tag.upper(),), 1)] * (tag in record)
    one, ways = sequence(rng, tags, record, depth + 1)
    if kind == "optional":
        return f"[{one}]", ways or [((), 0)]
    other, others = sequence(rng, tags, record, depth + 1)
    if kind == "free":
        return f"(({one}) | ({other}))", ways + others
    record[f"flag{tag}"] = holds = rng.random() < 0.5
    return f"(({one}) if x.flag{tag} else ({other}))", ways if holds else others


@for_seeds(150)
def test_a_production_says_the_fullest_of_its_expansions(seed):
    record = {"name": "Ada", "first": "First"}
    items, ways = sequence(Random(seed), (f"t{n}" for n in count()), record)
    lines = [f"consult {name}" for name in record if name.startswith("flag")]
    lines += "schema s(x) { say A(x) }", f'A(x) -> $first(x) {items} "."'
    most = max((used for _, used in ways), default=0)
    fullest = {" ".join(("First", *words)) + "." for words, used in ways if used == most}
    assert seeded(record, *lines, seeds=5) <= (fullest or {""})


@pytest.mark.parametrize(("genres", "words"), [("Zork", "is pure"), (["Zork", "Myst"], "is mixed")])
def test_a_condition_may_ask_whether_a_tag_has_one_value_or_several(genres, words):
    line = 'VP(x) -> ("is pure" if $genre(x) is single | "is mixed" if $genre(x) is several)'
    assert say({"name": "Go", "genre": genres}, line) == f"Go {words}."


def test_the_fallback_is_noted_for_a_tag_that_stands_only_in_an_optional_part():
    (note,) = domain(ROOMS).generate({"name": "Fell Inn", "view": "Etna"}).notes
    assert ("$view" in note.message, note.at.line) == (True, 2)


@pytest.mark.parametrize("ranking", [[], RANKINGS["nearest"]])
@pytest.mark.parametrize(("copies", "depth", "code"), [(2, 30, "too-large"), (1, 500, "too-deep")])
def test_categories_that_nest_or_multiply_without_end_are_refused(copies, depth, code, ranking):
    lines = [f"C{n} -> {f'C{n + 1} ' * copies}" for n in range(depth)]
    with pytest.raises(IgenError, match=code):
        say(INN, 'S -> $rooms C0 "."', *lines, f'C{depth} -> "very"', *ranking)


def test_a_tag_that_another_sentence_has_is_not_missing_and_still_decides_a_part():
    steps = (
        "predicate one(x) { say x.safe }",
        "schema s(x) {",
        "one(x)",
        "sentence",
        "anything*",
        "}",
    )
    parts = '["no" if $safe(x)] $allergen(x) ["untested" if $safe(x) is missing]'
    lines = *steps, f'S -> @x "has" {parts} "."', 'S -> "all is well." if $safe'
    record = {"name": "Soup", "safe": True, "allergen": "E220"}
    assert say(record, *lines) == "All is well. Soup has no E220."


def test_else_asks_of_each_item_of_a_list_whether_it_has_the_tag():
    when = '("in" $award.year(x) if $award.year(x) else "once")'
    record = {"name": "Ada", "award": [{"cup": "Urn"}, {"cup": "Vase", "year": 1990}]}
    assert say(record, WON, f"PRIZE(x) -> $award.cup(x) {when}") == (
        "Ada won Urn once and Vase in 1990."
    )
