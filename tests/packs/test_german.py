import pytest

from tests.support.sentences import said

ANNA, MAX = {"name": "Anna Berg", "g": "f"}, {"name": "Max Roth", "g": "m"}


@pytest.mark.parametrize(
    ("items", "value", "right"),
    [
        ("$a(x) | in", "Schweiz", "in der Schweiz"),
        ("$a(x) | in", "Iran", "im Iran"),
        ("$a(x) | in", "Niederlande", "in den Niederlanden"),
        ("$a(x) | in", "Vereinigte Staaten", "in den Vereinigten Staaten"),
        ("$a(x) | in", "Vereinigtes Königreich", "im Vereinigten Königreich"),
        ("$a(x) | in", "Frankreich", "in Frankreich"),
        ("$a(x) | in", "Ludwigsburg", "in Ludwigsburg"),
        ("$a(x) | in", "Bad Homburg", "in Bad Homburg"),
        ("$a(x) | in", "Mallorca", "auf Mallorca"),
        ("$a(x) | in", "Philippinen", "auf den Philippinen"),
        ("$a(x) | in", "die Türkei", "in der Türkei"),
        ("$a(x) | in", "Stadtpark", "im Stadtpark"),
        ("$a(x) | in", ["Schweiz", "Polen"], "in der Schweiz und in Polen"),
        ("$a(x) | to", "Türkei", "in die Türkei"),
        ("$a(x) | to", "Saarland", "ins Saarland"),
        ("$a(x) | to", "Italien", "nach Italien"),
        ("$a(x) | from", "USA", "aus den USA"),
        ("$a(x) | from", "Irak", "aus dem Irak"),
        ("$a(x) | the(genitive)", "Deutschland", "Deutschlands"),
        ("$a(x) | the(genitive)", "Ukraine", "der Ukraine"),
        ("$a(x) | the(genitive)", "Rhein", "des Rheins"),
        ("$a(x) | the(genitive)", "Hund", "des Hundes"),
        ("$a(x) | the(genitive)", "Ergebnis", "des Ergebnisses"),
        ("$a(x) | the(genitive)", "Xanten", "von Xanten"),
        ('"an" $a(x) | the(dative)', "Schwarzes Meer", "am Schwarzen Meer"),
        (
            '"an" $a(x) | the(dative)',
            "Technische Universität Wien",
            "an der Technischen Universität Wien",
        ),
        ('"zu" $a(x) | the', "Schule", "zur Schule"),
        ('"bei" $a(x) | the(dative)', "FC Bayern", "beim FC Bayern"),
        ('"bei" $a(x) | the(dative)', "Orn AG", "bei der Orn AG"),
        ('"vor" $a(x) | the(dative)', "Kölner Dom", "vor dem Kölner Dom"),
        ('"mit" $a(x) | the(dative)', "Kinder", "mit den Kindern"),
        ('"mit" $a(x) | a(dative)', "Architekt", "mit einem Architekten"),
        ('"mit" $a(x) | a(dative)', "kleines Gartenhaus", "mit einem kleinen Gartenhaus"),
        ('"mit" $a(x) | dative', "frische Äpfel", "mit frischen Äpfeln"),
        ("$a(x) | a", "roter Wein", "ein roter Wein"),
        (
            "$a(x) | a(accusative)",
            ["Balkon", "Garage", "Bad"],
            "einen Balkon, eine Garage und ein Bad",
        ),
        ("$a(x) | a", "Physikerin", "eine Physikerin"),
        ("$a(x) | a", "Abgeordneter", "ein Abgeordneter"),
        ("$a(x) | a", "Quorx", "Quorx"),
        ("$a(x) | the(feminine, dative)", "Quorx", "der Quorx"),
        ("$a(x) | the", "Esther Bauer", "Esther Bauer"),
        ("$a(x) | quoted", "Faust", "„Faust“"),
        ('"mit" {der: dative} {alt} $a(x)', "Student", "mit dem alten Studenten"),
        ('"für" {ein: accusative} {neu} $a(x)', "Wagen", "für einen neuen Wagen"),
        ("{ein} {hoch} $a(x)", "Haus", "ein hohes Haus"),
        ("{kein} {teuer} $a(x)", "Autos", "keine teuren Autos"),
        ("{ein} {groß} $a(x)", "Zimmerpflanzen", "große Zimmerpflanzen"),
        ('"mit" {kalt: dative} $a(x)', "Wasser", "mit kaltem Wasser"),
        ("$a(x) {Tag}", 1, "1 Tag"),
        ("$a(x) {Tag}", 1.5, "1,5 Tage"),
        ('"nach" $a(x) {Tag: dative}', 3, "nach 3 Tagen"),
        ('"nach" $a(x) | spelled {Tag: dative}', 1, "nach einem Tag"),
        ("$a(x) | spelled {Stunde}", 1, "eine Stunde"),
        ("$a(x) | spelled {neu} {Haus}", 1, "ein neues Haus"),
        ("$a(x) | spelled {neu} {Haus}", 21, "einundzwanzig neue Häuser"),
        ("$a(x) {Regentag}", 0, "0 Regentage"),
        ('"auf" {der: dative} $a(x) | ordinal {Platz}', 3, "auf dem 3. Platz"),
        ('"in" {der: dative} $a(x) | spelled | ordinal {Minute}', 7, "in der siebten Minute"),
        ("{ein} $a(x) | spelled | ordinal {Tor}", 2, "ein zweites Tor"),
        ('"in" {"der wärmste Monat": dative} $a(x)', "Juli", "im wärmsten Monat Juli"),
        ('"am" $a(x) | date', "2020-03-01", "am 1. März 2020"),
    ],
)
def test_a_phrase_is_declined(items, value, right):
    assert said("de", f'"also" {items}', {"a": value}) == f"Also {right}."


@pytest.mark.parametrize(
    ("items", "record", "right"),
    [
        (
            '@x {liegt} "in" $a(x)',
            {"name": "Niederlande", "a": "Europa"},
            "Die Niederlande liegen in Europa.",
        ),
        ("@x {ist} $a(x)", {"name": "Universität Ulm", "a": "alt"}, "Die Universität Ulm ist alt."),
        ("@x {ist} $a(x)", {"name": "Wolf Berg", "a": "alt"}, "Wolf Berg ist alt."),
        (
            "@x {ist} {ein} {bekannt} {Maler} $a(x) | from",
            ANNA | {"a": "Ulm"},
            "Anna Berg ist eine bekannte Malerin aus Ulm.",
        ),
        ("@x {ist} {Arzt} $a(x) | in", MAX | {"a": "Ulm"}, "Max Roth ist Arzt in Ulm."),
        (
            "@x {ist} {der} {Vorsitzende} $a(x) | in",
            MAX | {"a": "Ulm"},
            "Max Roth ist der Vorsitzende in Ulm.",
        ),
        ("@x {ist} $a(x) | in {bekannt}", ANNA | {"a": "Ulm"}, "Anna Berg ist in Ulm bekannt."),
        ('$a(x) {gewinnen: $a, past} "hoch"', {"a": ["Ada", "Bo"]}, "Ada und Bo gewannen hoch."),
        (
            "@x {reisen: auxiliary} $a(x) | to {reisen: participle}",
            ANNA | {"a": "Rom"},
            "Anna Berg ist nach Rom gereist.",
        ),
        ("$a(x) {teilnehmen: $a, perfect}", {"a": ["Ada", "Bo"]}, "Ada und Bo haben teilgenommen."),
        (
            '@x "liebt" @x\'s {Hund: accusative} $a(x)',
            ANNA | {"a": "Rex"},
            "Anna Berg liebt ihren Hund Rex.",
        ),
        (
            '@x "lebt mit" @x\'s {alt: dative} {Katze} $a(x)',
            MAX | {"a": "Mia"},
            "Max Roth lebt mit seiner alten Katze Mia.",
        ),
        ('@x\'s {Hund} "heißt" $a(x)', {"name": "Hans", "a": "Rex"}, "Hans' Hund heißt Rex."),
        (
            '$a(x) | the ", in" {der: pronoun, $a, dative} "man lebt"',
            {"a": "Haus"},
            "Das Haus, in dem man lebt.",
        ),
    ],
)
def test_a_sentence_agrees(items, record, right):
    assert said("de", items, record) == right
