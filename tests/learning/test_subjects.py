from igendsl.language.parser import parse_strictly
from igendsl.learning.matching.aligning import read_all
from igendsl.learning.subjects import entity_names, holder_of, subject_of


def records(*rows):
    return [pair.record for pair in read_all([(row, (), None) for row in rows], ())]


def subjects(*rows, rules=""):
    names = entity_names(parse_strictly(rules, "r.igen"))
    return len({subject_of(record, names) for record in records(*rows)})


def test_rows_that_name_one_entity_are_one_subject():
    assert subjects({"name": "Ada Quill", "visit": 1}, {"name": "ada quill", "visit": 2}) == 1


def test_a_name_statement_says_which_attribute_names_the_subject():
    rows = {"patient": "Ada", "visit": 1}, {"patient": "Ada", "visit": 2}
    assert (subjects(*rows), subjects(*rows, rules="name p: p.patient")) == (2, 1)


def test_a_record_with_no_name_is_its_own_subject():
    assert subjects({"rain": 1}, {"rain": 2}, {"rain": 3}) == 3


def test_a_fact_in_a_graph_belongs_to_its_own_entity():
    mayor = ["Ely", "mayor", "Bo Finch"]
    rows = [{"@triples": [mayor, [person, "town", "Ely"]]} for person in ("Ada", "Cy")]
    assert subjects(*rows) == 2
    facts = [(f, subject_of(r, entity_names())) for r in records(*rows) for f in r.facts]
    assert len({holder_of(*each) for each in facts if each[0].key == "mayor"}) == 1
