import pytest

from igendsl.language.diagnostics import IgenError
from igendsl.planning import joins
from tests.support.plans import Stages, triples

ADA = {
    "name": "Ada",
    "study": [
        {"school": {"name": "Orm College"}, "subject": "law", "start": 1920},
        {"school": {"name": "Vale School"}},
        {"subject": "art"},
    ],
    "work": [
        {"@id": "a", "title": "Ash", "year": 1930},
        {"@id": "b", "title": "Birch", "year": 1940},
    ],
    "award": [{"title": "Quill", "reason": {"@id": "b"}, "year": 1940}],
}


def said(predicate, step, record=ADA, more=""):
    return Stages(f"{more}\npredicate {predicate}\nschema s(self) {{ {step} }}").said(record)


def test_a_missing_required_output_fails_the_message_and_an_optional_one_does_not():
    predicate = """study(p, e) {
      where e = p.study
      school = e.school
      subject = e.subject?
      time { start = e.start? }
    }"""
    assert said(predicate, "study(self)*") == [
        "school=Orm College subject=law time.start=1920",
        "school=Vale School",
    ]


def test_a_join_runs_backwards_along_a_link():
    predicate = (
        "won(p, w, a) {\nwhere w = p.work and a.reason = w\nprize = a.title\nfor = w.title\n}"
    )
    assert said(predicate, "won(self)*") == ["prize=Quill for=Birch"]


def test_a_join_runs_through_equal_values():
    predicate = (
        "same(p, a, w) {\nwhere a = p.award\nwhere w.year = a.year\nwhere w != a\nw = w.title\n}"
    )
    assert said(predicate, "same(self)*") == ["w=Birch"]


def test_equalities_joined_by_or_give_the_values_of_each():
    predicate = "kin(p, k) {\nwhere k = p.aunt or k = p.uncle\nkin = k\n}"
    record = {"uncle": "Bo", "friend": "Cy", "aunt": {"name": "Di"}}
    assert said(predicate, "kin(self)*", record) == ["kin=Bo", "kin=Di"]


def test_an_optional_variable_stays_unbound_if_nothing_fits():
    predicate = """film(p, w, optional a) {
      where w = p.work
      where a.reason = w
      film = w.title
      prize = a.title?
    }"""
    assert said(predicate, "film(self)*") == ["film=Ash", "film=Birch prize=Quill"]


def test_a_required_variable_is_never_searched_for():
    predicate = "year(required w) { year = w.year }"
    assert said(predicate, "year(w)*") == []
    assert len(said(predicate.replace("required ", ""), "year(w)*")) == 3


def test_a_variable_ranges_over_atomic_values():
    predicate = "big(p, n) {\nwhere n = p.score and n > 5\nscore = n\n}"
    assert said(predicate, "big(self)*", {"score": [7, 2, 9]}) == ["score=7", "score=9"]


def test_a_type_admits_its_subtypes_and_frames_with_no_type():
    pets = [{"@type": "cat", "age": 1}, {"@type": "fern", "age": 2}, {"age": 3}]
    predicate = "pet(p, x: animal) {\nwhere x = p.pet\nage = x.age\n}"
    types = "type animal\ntype cat is animal"
    assert said(predicate, "pet(self)*", {"pet": pets}, types) == ["age=1", "age=3"]


def test_a_consulted_fact_may_be_tested_but_is_never_output():
    predicate = 'f(p) {\nwhere p.secret = "x"\nage = p.age\nsecret = p.secret?\nsay p.secret\n}'
    assert said(predicate, "f(self)", {"age": 3, "secret": "x"}, "consult secret") == ["age=3"]


def test_a_required_output_is_said_again_and_an_optional_one_is_not():
    predicate = "job(p, j) {\nwhere j = p.job\nwho = p.name\nage = p.age?\njob = j\n}"
    record = {"name": "Ada", "age": 3, "job": ["poet", "cook"]}
    assert said(predicate, "job(self)*", record) == ["who=Ada age=3 job=poet", "who=Ada job=cook"]


@pytest.mark.parametrize("path", ["w", "w.title"])
def test_to_say_an_entity_or_its_name_is_to_say_the_link_to_it(path):
    predicate = f"film(p, w) {{\nwhere w = p.work\nsay {path}, w.year, w.rating\n}}"
    assert said(predicate, "film(self)*") == [
        "work=Ash work.year=1930",
        "work=Birch work.year=1940",
    ]


def test_to_say_a_nameless_frame_is_to_say_all_that_is_in_it():
    record = {"birth": {"date": {"year": 1901}, "city": "Orm"}, "age": 3}
    assert said("b(p) { say p.birth }", "b(self)", record) == [
        "birth.city=Orm birth.date.year=1901"
    ]


def test_a_backward_output_says_the_triple_that_it_walks():
    stages = Stages("predicate led(x) { boss = x.^leads }\nschema s(self) { led(x)* anything* }")
    assert stages.said(triples("Ada leads Orm", "Orm size 3")) == ["boss=Ada", "size=3"]


def test_joins_do_not_try_every_pair(monkeypatch):
    monkeypatch.setattr(joins, "MAX_BINDINGS", 1000)
    works = [{"@id": f"w{n}", "title": f"W{n}"} for n in range(300)]
    record = {"work": works, "award": [{"year": n, "reason": {"@id": f"w{n}"}} for n in range(300)]}
    tied = "f(p, w, a) {\nwhere w = p.work and a = p.award and a.reason = w\nyear = a.year\n}"
    assert len(said(tied, "f(self)*", record)) == 300
    with pytest.raises(IgenError, match=r"d\.igen:2.*combinations.*tie its variables"):
        said(tied.replace(" and a.reason = w", ""), "f(self)*", record)
