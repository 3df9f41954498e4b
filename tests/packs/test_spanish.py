import pytest

from tests.support.sentences import said

ANA = {"name": "Ana Gil", "g": "f"}


@pytest.mark.parametrize(
    ("items", "value", "right"),
    [
        ("$a(x)", ["España", "Italia"], "España e Italia"),
        ("$a(x)", ["padres", "hijos"], "padres e hijos"),
        ("$a(x)", ["agua", "hielo"], "agua y hielo"),
        ("$a(x)", ["Android", "iPhone"], "Android y iPhone"),
        ("$a(x) | or | spelled", [7, 8], "siete u ocho"),
        ("$a(x) | or", [10, 11], "10 u 11"),
        ("$a(x) | or", [100, 110], "100 o 110"),
        ("$a(x) | or", ["Bélgica", "Holanda"], "Bélgica u Holanda"),
        ("$a(x) | in", "Reino Unido", "en el Reino Unido"),
        ("$a(x) | in", "León", "en León"),
        ("$a(x) | to", "Reino Unido", "al Reino Unido"),
        ("$a(x) | to", "El Salvador", "a El Salvador"),
        ("$a(x) | to", "Museo del Prado", "al Museo del Prado"),
        ("$a(x) | from", "Países Bajos", "de los Países Bajos"),
        ("$a(x) | from", "India", "de la India"),
        ('"de" $a(x)', "El Cairo", "de El Cairo"),
        ('"de" $a(x) | the', "agua", "del agua"),
        ("$a(x) | the", "aguas", "las aguas"),
        ("$a(x) | the", "arena", "la arena"),
        ("$a(x) | the", "problema", "el problema"),
        ("$a(x) | the", "mano", "la mano"),
        ("$a(x) | the {frío}", "agua", "el agua fría"),
        ("$a(x) | a", "águila", "un águila"),
        ("$a(x) | a", "calefacción", "una calefacción"),
        ("$a(x) | a", "zorg", "zorg"),
        ("{este} $a(x)", "aula", "esta aula"),
        ("{el} {alto} $a(x)", "torre", "la alta torre"),
        ("{un} {bueno} $a(x)", "libro", "un buen libro"),
        ("{un} {bueno} $a(x)", "idea", "una buena idea"),
        ("{un} {grande} $a(x)", "ciudad", "una gran ciudad"),
        ("{un} {grande} $a(x)", "ciudades", "unas grandes ciudades"),
        ("$a(x) | the {alemán}", "empresas", "las empresas alemanas"),
        ("$a(x) {habitación} {doble}", 2, "2 habitaciones dobles"),
        ("$a(x) {vez}", 2, "2 veces"),
        ("$a(x) {examen}", 0, "0 exámenes"),
        ("$a(x) | spelled {día}", 21, "veintiún días"),
        ("$a(x) | spelled {hora}", 21, "veintiuna horas"),
        ("$a(x) | spelled(1000) {persona}", 200, "doscientas personas"),
        ("$a(x) | spelled(1000) {euro}", 100, "cien euros"),
        ("{el} $a(x) | spelled | ordinal {puesto}", 3, "el tercer puesto"),
        ("{el} $a(x) | spelled | ordinal {planta}", 1, "la primera planta"),
        ("{el} $a(x) | ordinal {planta}", 2, "la 2.ª planta"),
        ("{el} $a(x) | ordinal {puesto}", 1, "el 1.er puesto"),
        ("$a(x) | compact {habitante}", 2000000, "2 millones de habitantes"),
        ('"el" $a(x) | date', "2020-05-01", "el 1 de mayo de 2020"),
        ("$a(x) | quoted", "Niebla", "«Niebla»"),
    ],
)
def test_a_phrase_fits_its_value(items, value, right):
    assert said("es", f'"pues" {items}', {"a": value}) == f"Pues {right}."


@pytest.mark.parametrize(
    ("items", "record", "right"),
    [
        ("@x {nacer: past} $a(x) | in", ANA | {"a": "Lugo"}, "Ana Gil nació en Lugo."),
        (
            "@x {es} {un} {escritor} {español} $a(x) | from",
            ANA | {"a": "Lugo"},
            "Ana Gil es una escritora española de Lugo.",
        ),
        ("@x {es} $a(x) | a", ANA | {"a": "periodista"}, "Ana Gil es una periodista."),
        ("@x {fue} {elegido} $a(x) | in", ANA | {"a": "Lugo"}, "Ana Gil fue elegida en Lugo."),
        ("@x {escribir: perfect} $a(x) {libro}", ANA | {"a": 2}, "Ana Gil ha escrito 2 libros."),
        (
            "@x {tiene} $a(x) {provincia}",
            {"name": "Países Bajos", "a": 12},
            "Los Países Bajos tienen 12 provincias.",
        ),
        (
            "@x {está} {situado} $a(x) | in",
            {"name": "Francia", "a": "Europa"},
            "Francia está situada en Europa.",
        ),
        ('$a(x) {dijo: $a} "que sí"', {"a": ["Ana", "Inés"]}, "Ana e Inés dijeron que sí."),
        (
            '@x "vive con" @x\'s {hijos} $a(x) | in',
            ANA | {"a": "Lugo"},
            "Ana Gil vive con sus hijos en Lugo.",
        ),
        ('@x\'s {casa} "está" $a(x) | in', ANA | {"a": "Lugo"}, "La casa de Ana Gil está en Lugo."),
        ('"¿" "quién es" $a(x) "?"', {"a": "Ana"}, "¿Quién es Ana?"),
    ],
)
def test_a_sentence_agrees(items, record, right):
    assert said("es", items, record) == right
