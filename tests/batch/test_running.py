import csv
import gc
import io
import json
import multiprocessing
import os
import signal
import subprocess
import sys
from itertools import count, islice

import pytest

from igendsl.batch import LAYOUTS, Summary, generate_all, write_texts
from igendsl.domain import Domain
from igendsl.knowledge.frames import Frame
from igendsl.language.diagnostics import IgenError

RULES = """
otherwise select
VP(p) -> "lives in" $city(p)
VP(p) -> "resides in" $city(p)
"""


@pytest.fixture(scope="module")
def domain():
    return Domain.from_source(RULES)


def people(number):
    return [{"name": f"P{n}", "city": "Leeds"} if n % 50 != 7 else "bad" for n in range(number)]


def written(domain, records, **options):
    stream = io.StringIO()
    write_texts(domain, records, stream, **options)
    return stream.getvalue()


@pytest.mark.skipif(sys.platform != "linux", reason="workers are forked only there")
def test_ctrl_c_that_reaches_a_worker_as_it_starts_is_ignored():
    program = f"""
import os, signal, igendsl
os.register_at_fork(after_in_child=lambda: os.kill(os.getpid(), signal.SIGINT))
domain = igendsl.Domain.from_source({RULES!r})
print(len(list(igendsl.generate_all(domain, {people(3)!r}, jobs=2))))
"""
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == ("3\n", "")


def test_a_bad_record_keeps_its_place_and_is_reported(domain):
    stream, reports = io.StringIO(), []
    summary = write_texts(domain, people(9), stream, report=reports.extend)
    assert stream.getvalue().splitlines()[6:] == ["P6 lives in Leeds.", "", "P8 lives in Leeds."]
    assert summary == Summary(records=9, failed=1)
    assert [(each.code, each.at.line) for each in reports] == [("bad-record", 8)]
    assert [bool(r.error) for r in generate_all(domain, people(9))] == [n == 7 for n in range(9)]


def test_an_unsaid_fact_is_reported_where_the_format_has_no_place_for_it():
    domain = Domain.from_source('set prelude = none\notherwise select\nS -> $a "."')
    for format, expected in (("text", 1), ("jsonl", 0)):
        reports = []
        records = [{"a": "x", "b": "y"}]
        summary = write_texts(domain, records, io.StringIO(), format=format, report=reports.extend)
        assert summary.unsaid == 1
        assert [each.message.partition(":")[0] for each in reports] == [
            'b = "y" is not said'
        ] * expected


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_endless_input_is_streamed(domain, jobs):
    endless = ({"name": f"P{n}", "city": "Leeds"} for n in count())
    results = generate_all(domain, endless, jobs=jobs)
    assert list(islice(results, 30))[-1].text == "P29 lives in Leeds."
    results.close()
    assert not multiprocessing.active_children()


@pytest.mark.parametrize("format", LAYOUTS)
def test_jobs_change_no_byte(domain, format):
    alone = written(domain, people(120), format=format, seed=3)
    assert "lives" in alone and "resides" in alone
    assert written(domain, people(120), format=format, seed=3, jobs=3) == alone


def test_a_killed_worker_loses_no_record(domain):
    def killing():
        for number, record in enumerate(people(300)):
            if number == 100:
                multiprocessing.active_children()[0].kill()
            yield record

    assert written(domain, killing(), jobs=2) == written(domain, people(300))


class Fatal:
    """Ends the worker that receives it, as running out of memory would."""

    def __reduce__(self):
        return os._exit, (1,)


def test_workers_that_keep_dying_leave_no_file(domain, tmp_path):
    with pytest.raises(IgenError, match="worker-died"):
        write_texts(domain, [*people(5), Fatal()], tmp_path / "out.txt", jobs=2)
    assert not list(tmp_path.iterdir())


def test_a_record_that_cannot_be_sent_is_a_bad_record(domain):
    results = generate_all(domain, [*people(2), {"name": lambda: 1}], jobs=2)
    assert [bool(each.error) for each in results] == [False, False, True]


def test_input_that_breaks_off_gives_what_came_before_but_no_file(domain, tmp_path):
    (tmp_path / "in.json").write_text(json.dumps(people(5))[:-10])
    stream = io.StringIO()
    for output in (stream, tmp_path / "out.txt"):
        with pytest.raises(IgenError, match="not JSON"):
            write_texts(domain, tmp_path / "in.json", output)
    assert len(stream.getvalue().splitlines()) == 4
    assert os.listdir(tmp_path) == ["in.json"]


def test_values_stay_text_in_every_format(domain):
    def output(name, format):
        return written(domain, [{"name": name, "city": "Leeds"}], format=format)

    (row,) = csv.DictReader(io.StringIO(output('=SUM("A1")', "csv")))
    assert row["text"] == '\'=SUM("A1") lives in Leeds.'
    assert "<p>&lt;b&gt; lives in Leeds.</p>" in output("<b>", "html")
    assert output("# [A](b) *c*", "markdown") == "\\# \\[A\\](b) \\*c\\* lives in Leeds.\n"
    assert output("A\x1b[2J", "text") == "A\\u001b[2J lives in Leeds.\n"
    (line,) = output("A\u2028\ud800", "jsonl").encode().decode().splitlines()
    assert "A\u2028\ud800" in [fact["value"] for fact in json.loads(line)["facts"]]


def test_texts_of_several_lines_stand_apart(domain):
    assert written(domain, people(2), n_best=2).split("\n\n\n") == [
        "1. P0 lives in Leeds.\n2. P0 resides in Leeds.",
        "1. P1 lives in Leeds.\n2. P1 resides in Leeds.\n",
    ]


def test_a_dask_cluster_loses_and_doubles_nothing_when_a_worker_is_killed(domain):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    ) as cluster:
        victim = cluster.workers[0].pid

        def killing():
            for number, record in enumerate(people(600)):
                if number == 300:
                    os.kill(victim, signal.SIGKILL)
                yield record

        output = written(domain, killing(), seed=3, scheduler=cluster.scheduler_address)
        assert cluster.workers[0].pid != victim
    assert output == written(domain, people(600), seed=3)


def test_records_that_go_abreast_keep_their_own_notes_and_errors():
    domain = Domain.from_source(RULES + "omit age if value > 40\n")
    ages = ["30", "old", "50"] * 40
    records = [{"name": f"P{n}", "city": "Leeds", "age": age} for n, age in enumerate(ages)]
    records[100] = "bad"
    for record, result in zip(records, generate_all(domain, records), strict=True):
        if record == "bad":
            assert result.error is not None
        else:
            alone = domain.generate(record)
            assert (result.text, result.notes) == (alone.text, alone.notes)
            assert bool(result.notes) == (record["age"] == "old")


def test_a_record_that_the_caller_holds_is_left_whole():
    domain = Domain.from_source(RULES + "omit phone\n")
    record = domain.read({"name": "Ada", "city": "Leeds", "phone": "123"})
    texts = [each.text for each in generate_all(domain, [record] * 40)]
    assert set(texts) == {domain.generate(record).text} == {"Ada lives in Leeds."}
    assert list(record.frames[0].facts) == ["name", "city", "phone"]


def test_a_batch_leaves_no_frame_for_the_collector():
    domain = Domain.from_source(RULES + "omit phone\n")
    records = [{"name": f"P{n}", "phone": "1", "kin": {"name": "Bo"}} for n in range(50)]
    write_texts(domain, records, io.StringIO())
    gc.collect()
    gc.disable()
    try:
        before = sum(type(each) is Frame for each in gc.get_objects())
        write_texts(domain, records, io.StringIO())
        assert sum(type(each) is Frame for each in gc.get_objects()) == before
    finally:
        gc.enable()
