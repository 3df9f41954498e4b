"""The `succession` example, as it is committed."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from igendsl.cli.main import main
from igendsl.domain import Domain
from igendsl.knowledge.readers import read_rows
from igendsl.learning.treebank import input_record, learn_shape, parse_annotation
from igendsl.project import Project
from igendsl.project.building import compile_domain
from igendsl.project.scaffold import init

ROOT = Path(__file__).parents[3]
EXAMPLE = ROOT / "examples" / "succession"
SENTENCES = [
    parse_annotation(data["annotated"]) for data, _ in read_rows(EXAMPLE / "treebank.jsonl")
]


@pytest.fixture(scope="module")
def domain():
    """With its lock: without one, the productions would rank as a person's special cases."""
    project = Project(ROOT)
    sources, lock = project.sources("succession"), project.lock("succession")
    return Domain(compile_domain("succession", sources, lock))


def every_candidate(domain, record):
    settings = replace(domain.settings, cover="sentence", prune=False, work=1_000_000)
    found = Domain(domain.program, settings=settings).realize(record, n=1_000_000)
    return [each.text for each in found]


def template(text, stretches):
    """The text with an attribute for each stretch, and a list as a single one."""
    for start, end, attribute in sorted(stretches, reverse=True):
        text = f"{text[:start]}<{attribute}>{text[end:]}"
    text = re.sub(r"(<\w+>)(?:(?:,| and) \1)+", r"\1", text)
    return re.sub(r"\ban (?=<)", "a ", text).removesuffix(".")


def test_learning_again_changes_nothing(tmp_path, monkeypatch):
    def files(root):
        return {path.name: path.read_text() for path in root.glob("[gr]*/succession.*")}

    init(tmp_path, "succession")
    monkeypatch.chdir(tmp_path)
    before = files(tmp_path)
    assert main(["learn", "treebank.jsonl", "-d", "succession"]) == 0
    assert files(tmp_path) == before
    assert "succession.lock" in before


def test_each_training_input_gives_a_training_template_that_says_all_its_tags(domain):
    assert len(SENTENCES) >= 60
    shape = learn_shape(SENTENCES)
    templates = {
        template(each.text, [(span.start, span.end, span.attribute) for span in each.spans])
        for each in SENTENCES
    }
    for sentence in SENTENCES:
        text = domain.generate(input_record(sentence, shape))
        assert (len(text.facts), text.unsaid) == (len(sentence.inputs), [])
        # A sentence with a `?` span has no template that an input can fill (Varges 2003, 7.2).
        if len(sentence.inputs) == len(sentence.spans):
            tags = [(s, s.fact.data_path.removesuffix(".name").split(".")[-1]) for s in text.facts]
            assert template(text.text, [(s.start, s.end, tag) for s, tag in tags]) in templates


def test_each_new_record_is_fully_said_with_no_fallback(domain):
    for data, _ in read_rows(EXAMPLE / "records.jsonl"):
        text = domain.generate(data)
        assert len(text.facts) == sum(not f.is_structure for f in domain.read(data).facts)
        rules = {said.rule.file for said in text.facts if said.fact.attribute != "name"}
        assert rules == {"grammars/succession.igen"}


def test_no_candidate_puts_a_post_at_the_wrong_firm_or_at_none(domain):
    """The structure of input (139) in Varges 2003, 7.7.1.1."""
    jobs = [{"name": "Firm1", "title": "post1"}, {"name": "Firm2", "title": "post2"}]
    record = {"incoming": {"name": "Ada", "employer": jobs, "post": "chair"}, "business": "bank"}
    found = every_candidate(domain, record)
    assert found[0] == "Ada, post1 of Firm1 and post2 of Firm2, was named chair of this bank."
    assert "Ada, post2 of Firm2, was named chair." in found
    assert len(found) > 50
    for text in found:
        assert not re.search(r"\d", re.sub(r"post(\d) of Firm\1", "", text)), text


@pytest.mark.parametrize("titles", [("chair", "chair"), ("post1", "post2")])
def test_no_candidate_gives_a_person_the_others_age_or_job(domain, titles):
    """The structure of input (143) in Varges 2003, 7.7.1.2, and the verb of (144d)."""
    people = [
        {"name": f"Person{n}", "age": f"5{n}", "employer": {"name": f"Firm{n}", "title": title}}
        for n, title in enumerate(titles, 1)
    ]
    found = every_candidate(domain, {"incoming": people, "board": "board", "business": "mill"})
    assert all(words in found[0] for words in ("51", "52", "Firm1", "Firm2", "of this mill"))
    assert len(found) > 100
    for text in found:
        before, *stretches = text.split("Person")
        assert not re.search(r"\d", before)
        for stretch in stretches:
            assert len(set(re.findall(r"\d\b", stretch))) == 1, text
        assert (" were " in text) == (len(stretches) == 2), text
