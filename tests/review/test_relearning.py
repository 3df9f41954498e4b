from pathlib import Path

from benchmarks.relearning import measure

PAIRS = Path(__file__).parents[2] / "examples" / "trails" / "pairs.jsonl"


def test_edits_to_a_learned_domain_survive_more_pairs_and_show_in_its_texts(tmp_path):
    outcome = measure(PAIRS, tmp_path, reword=2, delete=1)
    assert outcome.is_stable
    assert [what for what, held in outcome.survival.items() if not all(held)] == []
