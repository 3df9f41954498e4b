"""What is learned from texts about graphs: lists, descriptions, and words that would be misread."""

from igendsl.learning.stages import Options
from tests.support.corpora import Learnt, graph, names


def pairs_of(count, make):
    new = names(5)
    return [
        ({"@triples": [row.split("|") for row in rows]}, text)
        for n in range(count)
        for *rows, text in [make(n, new)]
    ]


def test_values_that_follow_one_another_get_no_verb_whose_tense_the_writers_guess():
    def make(n, new):
        verb = "sails with" if n % 3 else "sailed with"
        sailor, line = f"Ada{'bcdefghijk'[n % 10]}", next(new)
        return f"{sailor}|line|{line}", f"{sailor} {verb} {line}."

    learnt = Learnt(pairs_of(90, make))
    assert "sail" not in learnt.grammar
    assert learnt.say_triples("Bo|line|Tern") == "Bo's line is Tern."


def test_a_wording_that_agrees_with_its_value_takes_a_list_too():
    def make(n, new):
        port, a, b = next(new), next(new), next(new)
        if n % 3:
            return f"{port}|pilot|{a}", f"The pilot of {port} is {a}."
        return f"{port}|pilot|{a}", f"{port}|pilot|{b}", f"{port} is piloted by {a} and {b}."

    lines = Learnt(pairs_of(90, make)).grammar.splitlines()
    (line,) = [each for each in lines if '"of" @x' in each]
    assert "single" not in line


def test_a_plural_noun_after_a_list_is_singular_after_one_value():
    def make(n, new):
        ship, a, b = next(new), next(new), next(new)
        return f"{ship}|cargo|{a}", f"{ship}|cargo|{b}", f"{a} and {b} are the cargoes of {ship}."

    learnt = Learnt(pairs_of(40, make))
    assert learnt.say_triples("Gull|cargo|Brax") == "Brax is the cargo of Gull."


def test_a_noun_that_stands_before_one_value_takes_no_list():
    def make(n, new):
        ship, a, b = next(new), next(new), next(new)
        if n % 8:
            return f"{ship}|class|{a}", f"{ship} is of the class {a}."
        return f"{ship}|class|{a}", f"{ship}|class|{b}", f"{ship} is of the class {a} and {b}."

    learnt = Learnt(pairs_of(80, make))
    assert learnt.say_triples("Gull|class|Brax") == "Gull is of the class Brax."
    assert "of the class" not in learnt.say_triples("Gull|class|Brax", "Gull|class|Dorx")


def test_a_code_is_not_said_to_be_of_its_value():
    said = "{s} has the dock code {dockCode}.", *["{s} has the dock code of {dockCode}."] * 2
    learnt = Learnt(graph(60, ["dockCode"], *said))
    assert learnt.say_triples("Gull|dockCode|Brax") == "Gull has the dock code Brax."


def harbour(n, new):
    name, owner, town, keeper = f"{next(new)} Harbour", next(new), next(new), next(new)
    rows = f"{name}|owner|{owner}", f"{owner}|base|{town}", f"{name}|keeper|{keeper}"
    first = f"{name} is owned by {owner}, which is based in {town}."
    later = "The harbour" if n % 2 else name
    return *rows, f"{first} {later} is kept by {keeper}."


def test_an_entity_is_later_called_by_the_noun_that_ends_its_name():
    learnt = Learnt(pairs_of(60, harbour))
    rows = "{0}|owner|Brax", "Brax|base|Dorx", "{0}|keeper|Ines"
    text = learnt.say_triples(*(row.format("Orn Harbour") for row in rows))
    assert text.endswith(". The harbour is kept by Ines.")
    text = learnt.say_triples(*(row.format("Museum of Orn Harbour") for row in rows))
    assert "harbour" not in text


def test_no_relative_clause_follows_a_value_that_only_places_another():
    def make(n, new):
        mill, town, land, ruler = (next(new) for _ in range(4))
        place = f"{mill}|location|{town}", f"{town}|country|{land}"
        return [
            (*place, f"{mill} is located in {town}, {land}."),
            (place[0], f"{mill} is located in {town}."),
            (place[1], f"{town} is located in {land}."),
            (
                place[1],
                f"{land}|ruler|{ruler}",
                f"{town} is located in {land}, where the ruler is {ruler}.",
            ),
        ][n % 4]

    text = Learnt(pairs_of(120, make)).say_triples(
        "Gull|location|Ash", "Ash|country|Orn", "Orn|ruler|Ines"
    )
    assert "Ash, Orn, wh" not in text
    assert "Ines" in text


def test_words_that_two_attributes_share_are_the_commoner_s_where_a_subject_has_both():
    def make(n, new):
        port, name, title = next(new), next(new), next(new)
        rows = f"{port}|keeperName|{name}", f"{port}|keeperTitle|{title}"
        return [
            (rows[0], f"{port} is kept by {name}."),
            (rows[0], f"{port} is kept by {name}."),
            (rows[1], f"{port} is kept by {title}."),
            (*rows, f"{port} is kept by {name} and is kept by {title}."),
        ][n % 4]

    learnt = Learnt(pairs_of(120, make))
    assert learnt.say_triples("Ash|keeperTitle|Brax") == "Ash is kept by Brax."
    text = learnt.say_triples("Ash|keeperName|Ines", "Ash|keeperTitle|Brax")
    assert "kept by Ines" in text
    assert "keeper title is Brax" in text


def test_no_pronoun_follows_a_sentence_that_ends_in_the_holder_of_its_fact():
    def make(n, new):
        hall, firm, town = next(new), next(new), next(new)
        if n % 2:
            return f"{hall}|tenant|{firm}", f"{firm} is a tenant of {hall}."
        rows = f"{firm}|base|{town}", f"{firm}|staff|{n + 5}"
        return *rows, f"{firm} is based in {town}. It has {n + 5} staff."

    text = Learnt(pairs_of(80, make)).say_triples("Ash|tenant|Orn", "Orn|base|Ely", "Orn|staff|7")
    assert "of Ash. It" not in text
    assert "7 staff" in text


def test_a_comma_closes_a_value_that_places_the_one_before():
    def make(n, new):
        mill, town, land, owner = (next(new) for _ in range(4))
        rows = f"{mill}|town|{town}", f"{mill}|land|{land}", f"{mill}|owner|{owner}"
        return [
            (*rows, f"{mill} is located in {town}, {land} and is owned by {owner}."),
            (rows[0], f"{mill} is located in {town}."),
            (rows[1], f"{mill} is located in {land}."),
        ][n % 3]

    text = Learnt(pairs_of(90, make)).say_triples("Gull|town|Ash", "Gull|land|Orn", "Gull|owner|Bo")
    assert text == "Gull is located in Ash, Orn, and is owned by Bo."


def test_a_site_is_named_and_a_town_takes_the_writers_preposition():
    towns = "Leeds", "Porto", "Oslo", "Turin", "Lyon"

    def make(n, new):
        club, ground = next(new), f"{next(new)} Park" if n % 2 else towns[n // 2 % 5]
        return f"{club}|ground|{ground}", f"{club}'s ground is {'in ' * (n % 2 == 0)}{ground}."

    learnt = Learnt(pairs_of(80, make))
    assert learnt.say_triples("Gull|ground|Orn Park") == "Gull's ground is Orn Park."
    assert learnt.say_triples("Gull|ground|Madrid") == "Gull's ground is in Madrid."


def test_an_event_says_the_state_that_it_implies():
    def make(n, new):
        name, year, town = next(new), 1900 + n, next(new)
        state = ["Retired", "Deceased", "Active"][n // 3 % 3]
        return [
            (f"{name}|status|{state}", f"{name} is {state.lower()}."),
            (f"{name}|retirementYear|{year}", f"{name} retired in {year}."),
            (f"{name}|deathPlace|{town}", f"{name} died in {town}."),
        ][n % 3]

    learnt = Learnt(pairs_of(120, make))
    retired, died = "Bo|retirementYear|1971", "Bo|deathPlace|Bath"
    assert learnt.say_triples("Bo|status|Retired", retired) == "Bo retired in 1971."
    assert learnt.say_triples("Bo|status|Deceased", died) == "Bo died in Bath."
    assert learnt.say_triples(died) == "Bo died in Bath."
    assert "is retired" in learnt.say_triples("Bo|status|Retired", died)


def test_a_number_whose_unit_the_record_lacks_does_not_stand_as_a_distance():
    def make(n, new):
        town, unit = next(new), ["metres ", "feet ", "", ""][n % 4]
        return f"{town}|elevation|{100 + n}", f"{town} lies {100 + n} {unit}above the sea."

    assert "7 above" not in Learnt(pairs_of(80, make)).say_triples("Orn|elevation|7")


def test_a_country_is_not_called_a_region():
    learnt = Learnt(graph(60, ["region"], "{s} comes from the {region} region."))
    assert learnt.say_triples("Orn|region|Brax") == "Orn comes from the Brax region."
    assert learnt.say_triples("Orn|region|Peru") == "Orn's region is Peru."


def test_an_open_domain_refers_to_kinds_of_entity_that_its_pairs_did_not_have():
    def make(n, new):
        name, keeper = next(new), next(new)
        rows = f"{name}|keeper|{keeper}", f"{name}|height|{n + 5} m"
        return *rows, f"{name} is kept by {keeper}. It has a height of {n + 5} m."

    learnt = Learnt(pairs_of(60, make), options=Options(open=True))
    car = learnt.say_triples("Orn Comet|wheelbase|2 m", "Orn Comet|transmission|manual")
    assert car == "Orn Comet's wheelbase is 2 m. Its transmission is manual."
    player = learnt.say_triples(*(f"Al Reed|{e}" for e in ("height|2 m", "team|Orn", "coach|Bo")))
    assert " it" not in player.lower()
    fever = learnt.say_triples("Fell fever|incubation|9 days", "Fell fever|onset|May")
    assert fever.count("Fell fever") == 1
    late = learnt.say_triples("Bo Lind|profession|Lawyer", "Bo Lind|deathDate|2001-02-03")
    assert late.startswith("Bo Lind was a lawyer")
