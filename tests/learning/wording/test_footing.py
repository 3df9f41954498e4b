"""Which wordings of one fact are safer than the fallback, and which of two rivals stays."""

from tests.support.corpora import Learnt, flat, graph, names

USUAL = "The berth name of {s} is {berthName}."


def test_a_rare_wording_that_drops_a_word_of_the_name_is_not_learned():
    learnt = Learnt(graph(120, ["berthName"], *[USUAL] * 29, "{s} is named {berthName}."))
    assert "named" not in learnt.grammar
    assert learnt.say_triples("Gull|berthName|B4") == "The berth name of Gull is B4."


def test_other_words_than_the_name_s_are_learned_where_they_are_a_habit():
    learnt = Learnt(graph(60, ["berthName"], USUAL, *["{s} waits at {berthName}."] * 2))
    assert '"waits at" $berthName(x)' in learnt.grammar


def test_many_texts_about_one_subject_make_no_habit():
    pairs = graph(12, ["harbour"], "The harbour of {s} is {harbour}.")
    pairs += [({"@triples": [["Tern", "harbour", "Ash"]]}, "Ash is a harbour to Tern.")] * 20
    assert "harbour to" not in Learnt(pairs).grammar


def test_what_is_owned_is_learned_so_that_it_can_follow_whose():
    learnt = Learnt(graph(12, ["keeper"], "{s}'s lighthouse keeper is {keeper}."))
    assert 'WHOSE(x) -> "lighthouse keeper is" $keeper(x)' in learnt.grammar
    assert learnt.say_triples("Ash|keeper|Ines") == "Ash's lighthouse keeper is Ines."


def test_of_two_voices_the_one_that_the_attribute_names_stays():
    passive, active = "{name} was taught by {taught}.", "{name} taught {taught}."
    learnt = Learnt(flat(60, {"taught": None}, passive, passive, active))
    assert learnt.say({"name": "Ada", "taught": "Bo"}) == "Ada taught Bo."


def test_a_rarer_tense_of_the_same_verb_is_not_learned():
    now, then = "{s} plays for {club}.", "{s} played for {club}."
    assert "played" not in Learnt(graph(60, ["club"], now, now, then)).grammar


def test_a_wording_that_lost_its_preposition_is_not_learned():
    whole, hasty = "{s} retired in {retirement}.", "{s} retired {retirement}."
    learnt = Learnt(graph(80, ["retirement"], whole, whole, whole, hasty))
    assert '"retired" $retirement' not in learnt.grammar
    assert '"retired in" $retirement' in learnt.grammar


def test_a_person_in_a_graph_is_called_by_surname_as_writers_do():
    new, pairs = names(), []
    for _ in range(20):
        last, town, ship, port, land = (next(new) for _ in range(5))
        who = f"Ada {last}"
        triples = [[who, "birthPlace", town], [who, "ship", ship]]
        pairs += [
            ({"@triples": triples}, f"{who} was born in {town}. {last} sailed on {ship}."),
            ({"@triples": triples}, f"{who} was born in {town}. She sailed on {ship}."),
            (
                {"@triples": [[port, "coast", land], [port, "pier", town]]},
                f"{port} lies on {land}. It ends at {town}.",
            ),
        ]
    assert "short name x: x | surname if x is someone" in Learnt(pairs).grammar


def test_a_verb_keeps_an_also_that_it_always_has():
    learnt = Learnt(graph(20, ["byname"], "{s} is also known as {byname}."))
    assert learnt.say_triples("Gull|byname|Tern") == "Gull is also known as Tern."


def test_an_entity_with_a_place_of_death_is_spoken_of_in_the_past():
    learnt = Learnt(
        graph(20, ["deathPlace", "trade"], "{s} died in {deathPlace}. {s} is a {trade}.")
    )
    assert "features x: past if x.deathPlace is present" in learnt.grammar


def test_a_verb_that_is_another_attribute_s_name_is_not_learned():
    said = "{name} was partnered with {partnerships}. The partner of {name} is {partner}."
    learnt = Learnt(flat(40, {"partnerships": None, "partner": None}, said))
    assert "language = en" in learnt.grammar
    assert 'VP(x) -> "was partnered' not in learnt.grammar


def test_what_befalls_someone_once_is_in_the_past_though_writers_have_the_present():
    living = "{name} is a {trade}. {name} is appointed to {post}."
    pairs = flat(30, {"trade": None, "post": None}, living)
    dead = "{name} was a {trade}. {name} died in {death_place}."
    learnt = Learnt(pairs + flat(60, {"trade": None, "death_place": None}, dead)[30:])
    assert "was appointed to Brax" in learnt.say({"name": "Ada", "post": "Brax"})
