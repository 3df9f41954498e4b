"""A field that picks the kind of text, in texts by many hands."""

from random import Random

from tests.support.corpora import Learnt, names


def games(count=240):
    chance, new = Random(0), names()
    for n in range(count):
        name, maker, genre = next(new), next(new), chance.choice(["puzzle", "racing", "card"])
        record = {"act": ["tell", "ask"][n % 2], "name": name}
        with_genre, with_maker = chance.choice(
            [(1, 1), (1, 0), (0, 1)] if n % 2 == 0 else [(1, 0), (0, 1)]
        )
        record |= {"genre": genre} if with_genre else {}
        record |= {"maker": maker} if with_maker else {}
        before, after = f"{genre} " * with_genre, f" by {maker}" * with_maker
        if n % 2:
            yield record, f"Have you played any {before}games{after}, like {name}?"
        else:
            yield record, f"{name} is a {before}game{after}."


def test_a_question_takes_phrases_that_no_text_had_together_and_its_field_is_not_printed():
    learnt = Learnt(list(games()))
    orn = {"name": "Orn", "genre": "card", "maker": "Ash"}
    assert learnt.say(orn | {"act": "ask"}) == "Have you played any card games by Ash, like Orn?"
    assert learnt.say(orn | {"act": "tell"}) == "Orn is a card game by Ash."


def test_a_word_that_only_plain_texts_have_is_no_sign_of_their_kind():
    chance = Random(1)
    pairs = []
    for record, text in games():
        if record["act"] == "tell":
            record["year"] = chance.randrange(1990, 2020)
            text += f" It was released in {record['year']}."
        pairs.append((record, text))
    text = Learnt(pairs).say({"act": "tell", "name": "Orn", "genre": "card", "year": 2001})
    assert "released in 2001" in text


def test_nothing_follows_a_negated_phrase_that_the_negation_could_reach():
    pairs = []
    for n, (record, text) in enumerate(games()):
        if record["act"] == "ask" and "maker" not in record:
            record["online"] = ["yes", "no"][n // 2 % 2]
            phrase = "with" if record["online"] == "yes" else "without"
            text = text.replace(", like", f" {phrase} online play, like")
        pairs.append((record, text))
    text = Learnt(pairs).say({"act": "ask", "name": "Orn", "online": "no", "maker": "Ash"})
    assert text == "Have you played any games by Ash without online play, like Orn?"


def test_a_kind_whose_sentence_closes_its_texts_is_said_last():
    pairs = list(games())
    for record, text in pairs[:80:2]:
        pairs.append((record | {"act": "offer"}, f"{text} Which do you prefer?"))
    pairs += [({"act": "offer"}, "Which do you prefer?")] * 3
    learnt = Learnt(pairs)
    text = learnt.say({"act": "offer", "name": "Orn", "genre": "card", "maker": "Ash"})
    assert text == "Orn is a card game by Ash. Which do you prefer?"


def test_a_statement_about_a_name_does_not_put_further_facts_on_other_things():
    pairs = list(games())
    for record, _ in pairs[:160:2]:
        praise = {"act": "praise", "name": record["name"], "genre": record.get("genre", "card")}
        pairs.append((praise, "I love {name}, like most {genre} games.".format(**praise)))
    orn = {"act": "praise", "name": "Orn", "genre": "card", "maker": "Ash"}
    text = Learnt(pairs).domain.generate(orn)
    assert text.text == "I love Orn, like most card games."
    assert [each.fact.attribute for each in text.unsaid] == ["maker"]
