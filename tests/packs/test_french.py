import pytest

from tests.support.sentences import said

MARIE, PAUL = {"name": "Marie Roux", "g": "f"}, {"name": "Paul Roux", "g": "m"}


@pytest.mark.parametrize(
    ("items", "value", "right"),
    [
        ("$a(x) | in", "France", "en France"),
        ("$a(x) | in", "Japon", "au Japon"),
        ("$a(x) | in", "Mexique", "au Mexique"),
        ("$a(x) | in", "Iran", "en Iran"),
        ("$a(x) | in", "Israël", "en Israël"),
        ("$a(x) | in", "États-Unis", "aux États-Unis"),
        ("$a(x) | in", "Côte d’Ivoire", "en Côte d’Ivoire"),
        ("$a(x) | in", "Cuba", "à Cuba"),
        ("$a(x) | in", "Tours", "à Tours"),
        ("$a(x) | in", "Le Havre", "au Havre"),
        ("$a(x) | in", "Les Ulis", "aux Ulis"),
        ("$a(x) | in", "La Rochelle", "à La Rochelle"),
        ("$a(x) | in", "Var", "dans le Var"),
        ("$a(x) | in", "Hérault", "dans l'Hérault"),
        ("$a(x) | in", "Université de Lyon", "à l'Université de Lyon"),
        ("$a(x) | in", ["Chine", "Pérou"], "en Chine et au Pérou"),
        ("$a(x) | from", "Italie", "d'Italie"),
        ("$a(x) | from", "Hongrie", "de Hongrie"),
        ("$a(x) | from", "Canada", "du Canada"),
        ("$a(x) | from", "Pays-Bas", "des Pays-Bas"),
        ("$a(x) | from", "Orléans", "d'Orléans"),
        ('"de" $a(x)', "Le Mans", "du Mans"),
        ('"de" $a(x)', "Le Corbusier", "de Le Corbusier"),
        ('"de" $a(x)', "Le Petit Prince", "du Petit Prince"),
        ('"de" $a(x)', "Yves", "d'Yves"),
        ('"de" $a(x)', "Yokohama", "de Yokohama"),
        ('"de" $a(x)', "Hambourg", "de Hambourg"),
        ('"de" $a(x)', "Hélène", "d'Hélène"),
        ('"de" $a(x) | spelled {but}', 11, "de onze buts"),
        ('"de" $a(x) | spelled {but}', 1, "d'un but"),
        ('"de" $a(x) | month', 8, "d'août"),
        ('"le" $a(x) | date', "2020-05-01", "le 1er mai 2020"),
        ('"de" $a(x) | the', "homme", "de l'homme"),
        ('"de" $a(x) | the', "héros", "du héros"),
        ('"à" $a(x) | the', "enfants", "aux enfants"),
        ('"de" $a(x) | the', "Allemagne", "de l'Allemagne"),
        ('"de" $a(x) | a', "amis", "d'amis"),
        ("$a(x) | the", "héroïne", "l'héroïne"),
        ("$a(x) | the", "hauteur", "la hauteur"),
        ("$a(x) | the", "huile d'olive", "l'huile d'olive"),
        ("$a(x) | the", "yaourt", "le yaourt"),
        ("$a(x) | the", "Paris", "Paris"),
        ("$a(x) | a", "grande maison", "une grande maison"),
        ("$a(x) | a", "climatisation", "une climatisation"),
        ("$a(x) | a", ["jardin", "piscine"], "un jardin et une piscine"),
        ("$a(x) | a", "zorg", "zorg"),
        ("{ce} $a(x)", "hôtel", "cet hôtel"),
        ("{ce} $a(x)", "hameau", "ce hameau"),
        ("{son} $a(x)", "école", "son école"),
        ("{son} $a(x)", "harpe", "sa harpe"),
        ("{un} {beau} $a(x)", "appartement", "un bel appartement"),
        ("{le} {vieux} $a(x)", "église", "la vieille église"),
        ("$a(x) | a {blanc}", "voiture", "une voiture blanche"),
        ("$a(x) | the {national}", "parcs", "les parcs nationaux"),
        ("$a(x) {jour}", 0, "0 jour"),
        ("$a(x) {jour}", 1.5, "1,5 jour"),
        ("$a(x) {cheval} {gris}", 2, "2 chevaux gris"),
        ("$a(x) | spelled {heure}", 21, "vingt et une heures"),
        ("{le} $a(x) | ordinal {place}", 1, "la 1re place"),
        ("{le} $a(x) | spelled | ordinal {étage}", 11, "le onzième étage"),
        ("$a(x) | quoted", "Alcools", "« Alcools »"),
        ('"ici" ":" $a(x) ";" "oui"', "non", "ici : non ; oui"),
    ],
)
def test_a_phrase_fits_its_value(items, value, right):
    assert said("fr", f'"donc" {items}', {"a": value}) == f"Donc {right}."


@pytest.mark.parametrize(
    ("items", "record", "right"),
    [
        ("@x {est} {né} $a(x) | in", MARIE | {"a": "Nice"}, "Marie Roux est née à Nice."),
        ('@x {"est né"} $a(x) | in', MARIE | {"a": "Nice"}, "Marie Roux est née à Nice."),
        ("@x {mourir: perfect} $a(x) | in", MARIE | {"a": "Nice"}, "Marie Roux est morte à Nice."),
        ("@x {gagner: perfect} $a(x)", MARIE | {"a": "tout"}, "Marie Roux a gagné tout."),
        (
            '@x "se" {installer: historic} $a(x) | in',
            PAUL | {"a": "Nice"},
            "Paul Roux s'installa à Nice.",
        ),
        (
            "@x {est} {un} {acteur} {français} $a(x) | from",
            MARIE | {"a": "Nice"},
            "Marie Roux est une actrice française de Nice.",
        ),
        ("@x {est} $a(x) | a", MARIE | {"a": "journaliste"}, "Marie Roux est une journaliste."),
        (
            "@x {compte} $a(x) {habitant}",
            {"name": "États-Unis", "a": 9},
            "Les États-Unis comptent 9 habitants.",
        ),
        (
            "@x {est} {situé} $a(x) | in",
            {"name": "Italie", "a": "Europe"},
            "L'Italie est située en Europe.",
        ),
        ("@x {est} $a(x)", {"name": "Pierre Roux", "a": "là"}, "Pierre Roux est là."),
        (
            "$a(x) | the {est: $a} {ouvert: $a}",
            {"a": ["piscine", "plage"]},
            "La piscine et la plage sont ouvertes.",
        ),
        (
            "$a(x) | the {est: $a} {ouvert: $a}",
            {"a": ["piscine", "bar"]},
            "La piscine et le bar sont ouverts.",
        ),
        ("@x's {sœur} {est} $a(x)", {"name": "Anne", "a": "là"}, "La sœur d'Anne est là."),
        ('@x "aime" @x\'s {amie} $a(x)', PAUL | {"a": "Zoé"}, "Paul Roux aime son amie Zoé."),
        ('"ce" {est} $a(x) "!"', {"a": "vrai"}, "C'est vrai !"),
    ],
)
def test_a_sentence_agrees(items, record, right):
    assert said("fr", items, record) == right


def test_what_a_subject_is_follows_its_name_and_no_pronoun():
    record = PAUL | {"a": "ici"}
    assert said("fr", '@x "vit" $a(x) "et" @x "dort"', record).endswith("et il dort.")
    assert said("fr", '@x "vit" $a(x) "et" @x "est un ami"', record).endswith("Roux est un ami.")
