from itertools import islice, permutations

import pytest

from igendsl.language.diagnostics import IgenError
from tests.support.corpora import Learnt, flat, graph, names


def test_clauses_recombine_into_sentences_that_no_text_had():
    pairs = [
        *graph(12, ["harbour", "cargo"], "{s} sails from {harbour} and carries {cargo}."),
        *graph(12, ["captain"], "{s} is commanded by {captain}.", seed=1),
        *graph(12, ["cargo"], "{s} carries {cargo}.", seed=2),
    ]
    text = Learnt(pairs).say_triples("Gull|captain|Ines", "Gull|cargo|Salt")
    assert text in (
        "Gull is commanded by Ines and carries Salt.",
        "Gull carries Salt and is commanded by Ines.",
    )


def test_a_relative_clause_gives_a_verb_phrase_about_the_entity_before_it():
    new = names()
    pairs = []
    for _ in range(12):
        ship, port, land = next(new), next(new), next(new)
        triples = [[ship, "harbour", port], [port, "coast", land]]
        pairs.append(({"@triples": triples}, f"{ship} sails from {port}, which lies on {land}."))
    learnt = Learnt(pairs)
    assert learnt.say_triples("Port Ash|coast|Orn") == "Port Ash lies on Orn."
    both = learnt.say_triples("Gull|harbour|Port Ash", "Port Ash|coast|Orn")
    assert both == "Gull sails from Port Ash, which lies on Orn."


@pytest.mark.parametrize(
    ("stray", "word"),
    [
        ("{s} sails from {harbour} near Zanzor.", "Zanzor"),
        ("{s} sails from {harbour} with 40 hands.", "40"),
        ("{s} sails from {harbour} under its old flag.", "flag"),
    ],
)
def test_a_name_or_a_number_or_a_rare_noun_is_not_learned(stray, word):
    learnt = Learnt(graph(40, ["harbour"], *["{s} sails from {harbour}."] * 9, stray))
    assert learnt.say_triples("Gull|harbour|Ash") == "Gull sails from Ash."
    assert all(word not in text for text in learnt.files.values())


def test_a_word_for_one_kind_of_subject_is_not_carried_to_the_others():
    pairs = [
        *graph(8, ["maker"], "The cartoon {s} was made by {maker}.", "{s} was made by {maker}."),
        *graph(8, ["maker"], "{s} is a cartoon made by {maker}.", seed=1),
        *graph(150, ["harbour"], "{s} sails from {harbour}.", seed=2),
    ]
    assert Learnt(pairs).say_triples("Pea soup|maker|Ines") == "Pea soup was made by Ines."


def test_the_far_commoner_of_two_directions_is_used():
    right, wrong = "{s} is followed by {sequel}.", "{sequel} is followed by {s}."
    learnt = Learnt(graph(40, ["sequel"], *[right] * 9, wrong))
    assert learnt.say_triples("One|sequel|Two") == "One is followed by Two."


def test_the_subject_is_never_made_its_own_attribute():
    learnt = Learnt(graph(20, ["tutor"], "{s} is the tutor of {tutor}."))
    assert "Ada is the tutor" not in learnt.say_triples("Ada|tutor|Bo")


def test_a_wording_for_one_kind_of_subject_asks_for_a_sign_of_that_kind():
    pairs = [
        *graph(40, ["tongue", "author"], "{s} is written in {tongue} and was penned by {author}."),
        *graph(40, ["tongue", "coin"], "{tongue} is spoken in {s}. {s} uses {coin}.", seed=1),
    ]
    learnt = Learnt(pairs)
    assert "is written in Orn" in learnt.say_triples("Tides|tongue|Orn", "Tides|author|Bo")
    assert "Orn is spoken in" in learnt.say_triples("Vale|tongue|Orn", "Vale|coin|Crowns")
    assert "written" not in learnt.say_triples("Vale|tongue|Orn")


def test_a_value_that_is_never_printed_gets_a_production_for_each_paraphrase():
    pairs = flat(48, {"town": None, "pets": ["yes", "no"]}, "{name} stands in {town}.")
    for place, (record, text) in enumerate(pairs):
        ending = "welcomes pets" if record["pets"] == "yes" else "does not allow pets"
        pairs[place] = record, f"{text} It {ending}."
    learnt = Learnt(pairs)
    inn = {"name": "The Ram", "town": "Ash"}
    assert learnt.say(inn | {"pets": "yes"}) == "The Ram stands in Ash. It welcomes pets."
    assert "welcomes" not in learnt.say(inn | {"pets": "no"})


def test_a_wording_is_limited_to_the_values_that_writers_use_it_for():
    pairs = flat(60, {"site": ["hill", "coast", "valley"]}, "")
    for place, (record, _) in enumerate(pairs):
        preposition = "in" if record["site"] == "valley" else "on"
        pairs[place] = record, f"{record['name']} stands {preposition} the {record['site']}."
    learnt = Learnt(pairs)
    assert learnt.say({"name": "Ash", "site": "valley"}) == "Ash stands in the valley."
    assert learnt.say({"name": "Ash", "site": "coast"}) == "Ash stands on the coast."


def test_dates_and_numbers_are_written_as_the_texts_write_them():
    new = names()
    pairs = []
    for n in range(1, 21):
        record = {"name": next(new), "launched": f"19{n + 20}-03-{n:02}", "tonnage": f"{n}500.0"}
        text = f"{record['name']} was launched on {n} March 19{n + 20} and weighs {n},500 tons."
        pairs.append((record, text))
    record = {"name": "Gull", "launched": "2001-11-05", "tonnage": "12000.0"}
    expected = "Gull was launched on 5 November 2001 and weighs 12,000 tons."
    assert Learnt(pairs).say(record) == expected


def people(count):
    new = names()
    for n in range(count):
        gender, pronoun = (("f", "She"), ("m", "He"))[n % 2]
        record = {"name": next(new), "sex": gender, "trade": next(new).lower(), "town": next(new)}
        verb = "was" if n % 3 else "is"
        text = (
            f"{record['name']} {verb} a {record['trade']}. {pronoun} grew up in {record['town']}."
        )
        if n % 3:
            record["died"] = str(1900 + n)
            text += f" {pronoun} died in {record['died']}."
        yield record, text


def test_pronouns_follow_the_record_and_tense_the_living_and_the_dead():
    learnt = Learnt(list(people(60)))
    ada = {"name": "Ada", "trade": "potter", "town": "Ash"}
    assert learnt.say(ada | {"sex": "f"}) == "Ada is a potter. She grew up in Ash."
    dead = learnt.say(ada | {"sex": "m", "died": "1950"})
    assert dead == "Ada was a potter. He grew up in Ash. He died in 1950."
    assert not {"She", "He", "They"} & set(learnt.say(ada).split())


def with_trees(verb_label):
    pairs = flat(20, {"town": None}, "{name} stands in {town}.")
    for record, _ in pairs:
        place = f"(PP (IN in) (NP (NNP {record['town']})))"
        record["tree"] = f"(S (NP (NNP {record['name']})) ({verb_label} (X stands) {place}) (. .))"
    return pairs


def test_a_tree_refuses_a_cut_where_a_noun_was_taken_for_a_verb():
    record = {"name": "Ash", "town": "Orn"}
    assert Learnt(with_trees("VP")).say(record) == "Ash stands in Orn."
    assert Learnt(with_trees("NP")).say(record) == "Ash's town is Orn."


def test_a_tree_that_is_not_of_its_text_is_an_error():
    pairs = with_trees("VP")
    pairs[3][0]["tree"] = "(S (NP (NNP Nobody)) (VP (VBZ sleeps)))"
    with pytest.raises(IgenError):
        Learnt(pairs)


def test_a_wording_narrower_than_the_usual_name_is_not_used_for_every_value():
    texts = ("{name} is married to {partner}.",) * 2 + ("{name}'s partner is {partner}.",)
    learnt = Learnt(flat(60, {"partner": None}, *texts))
    assert learnt.say({"name": "Ada", "partner": "Bo"}) == "Ada's partner is Bo."


def test_the_before_a_name_is_no_part_of_the_wording():
    new = names()
    pairs = []
    for n in range(20):
        ship, owner = next(new), f"University of {next(new)}" if n % 3 else next(new)
        text = f"{ship} is owned by {'the ' * bool(n % 3)}{owner}."
        pairs.append(({"@triples": [[ship, "owner", owner]]}, text))
    learnt = Learnt(pairs)
    assert learnt.say_triples("Gull|owner|University of Ash").endswith("by the University of Ash.")
    assert learnt.say_triples("Gull|owner|Harald") == "Gull is owned by Harald."


def test_a_place_of_death_calls_for_the_past_when_the_date_is_missing():
    pairs = []
    for record, text in people(60):
        if died := record.pop("died", None):
            record |= {"death_date": died, "death_place": f"{record['town']}by"}
            text += f" The end came in {record['death_place']}."
        pairs.append((record, text))
    ada = {"name": "Ada", "trade": "potter", "death_place": "Ash"}
    assert Learnt(pairs).say(ada).startswith("Ada was a potter")


def translated(count, attribute, values, pattern):
    """Pairs of one triple, whose German texts have their own words for the values."""
    subjects = names(3)
    return [
        ({"@triples": [[subject, attribute, value]]}, pattern.format(s=subject, v=word))
        for n in range(count)
        for subject, (value, word) in [(next(subjects), values[n % len(values)])]
    ]


def test_a_translated_name_after_a_preposition_gives_a_wording():
    lands = [("Spain", "Spanien"), ("Hungary", "Ungarn"), ("Wales", "Kambrien"), ("Chad", "Tschad")]
    pairs = translated(60, "spokenIn", lands, "In {v} wird {s} gesprochen.")
    text = Learnt(pairs).say_triples("Orn|spokenIn|Peru")
    assert text == "In Peru wird Orn gesprochen."


def test_a_triple_that_has_texts_to_itself_is_selected_though_its_value_is_seldom_found():
    words = zip(names(4), names(5), strict=False)
    values = [("Chorizo", "Chorizo"), ("Guanciale", "Guanciale"), *islice(words, 18)]
    pairs = [
        *graph(900, ["harbour"], "{s} kommt aus {harbour}."),
        *translated(20, "ingredient", values, "{v} ist eine Zutat von {s}."),
    ]
    assert "select ingredient" in Learnt(pairs).files["rules/d.igen"]


def test_a_name_is_not_put_where_the_texts_inflect_it():
    new = names(6)
    pairs = [
        ({"@triples": [[land, "leader", head]]}, pattern.format(land, head))
        for pattern in ["Der Präsident {}s ist {}."] * 40 + ["Der Präsident von {} ist {}."] * 12
        for land, head in [(next(new) + "ien", next(new))]
    ]
    assert Learnt(pairs).say_triples("Peru|leader|Ines") == "Der Präsident von Peru ist Ines."


def test_a_kind_of_text_names_what_its_record_lacks():
    new, fields = names(7), ["harbour", "cargo", "captain", "flag", "owner", "tonnage"]
    said = ["{name} sails from {harbour}.", "{name} is based in {harbour}."]
    pairs = [({"act": "tell"} | row, text) for row, text in flat(60, {"harbour": None}, *said)]
    for n, (one, other) in enumerate(permutations(fields, 2)):
        record = {"act": "regret", one: "unknown", other: "unknown"}
        opening = "We have no word on" if n % 5 else f"{next(new)} did not tell us the"
        pairs.append((record, f"{opening} {one} and {other}."))
    learnt = Learnt(pairs)
    assert learnt.say({"act": "regret", "cargo": "unknown"}) == "We have no word on cargo."
    record = {"act": "tell", "name": "Gull", "harbour": "Ayr", "cargo": "unknown"}
    assert "cargo" not in learnt.say(record)
