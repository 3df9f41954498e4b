import json
import os
import shutil
import subprocess

import pytest

from igendsl.domain import Domain
from igendsl.review.phrases import generated

CHROMIUM = shutil.which("chromium")
FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--remote-debugging-pipe",
)
MARKUP = '<img src=x onerror="document.title=1"></span><script>document.title=2</script>&amp;'
SHOWN_TIPS = (
    "[...document.querySelectorAll('.tip')].filter(t => t.checkVisibility()).map(t => t.innerText)"
)


class Browser:
    """One tab of Chromium, driven by its DevTools protocol over a pair of pipes."""

    def __init__(self, process):
        self.process, self.calls, self.session = process, 0, {}
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **tab)
        self.call("Page.enable")

    def receive(self):
        message = b"".join(iter(lambda: self.process.stdout.read(1) or b"\0", b"\0"))
        return json.loads(message)

    def call(self, method, **params):
        self.calls += 1
        request = {"id": self.calls, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        self.process.stdin.flush()
        while (answer := self.receive()).get("id") != self.calls:
            pass
        return answer["result"]

    def open(self, path):
        assert path.exists()
        self.call("Input.dispatchMouseEvent", type="mouseMoved", x=0, y=0)
        self.call("Page.navigate", url=path.as_uri())
        states = (self.value("document.readyState + location.href") for _ in range(5000))
        assert "complete" + path.as_uri() in states

    def value(self, expression):
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True)
        return answer.get("result", {}).get("value")

    def point_at(self, words):
        phrase = f"[...document.querySelectorAll('.phrase')].find(p => p.innerText == '{words}')"
        box = self.value(f"{phrase}.getClientRects()[0].toJSON()")
        self.call("Input.dispatchMouseEvent", type="mouseMoved", x=box["x"] + 4, y=box["y"] + 8)

    def press_tab(self):
        for kind in ("rawKeyDown", "keyUp"):
            self.call("Input.dispatchKeyEvent", type=kind, key="Tab", windowsVirtualKeyCode=9)


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    if CHROMIUM is None or os.name != "posix":
        pytest.skip("chromium is not on PATH")
    flags = [*FLAGS, f"--user-data-dir={tmp_path_factory.mktemp('chromium')}"]
    flags += ["--no-sandbox"] if os.geteuid() == 0 else []
    # Chromium takes commands on descriptor 3 and answers on 4.
    line = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", CHROMIUM, *flags]
    with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            yield Browser(process)
        finally:
            process.terminate()


def test_pointing_at_a_phrase_shows_its_fact_and_rule(browser, walks, command):
    command("show", "texts", "in.jsonl", "-o", "page.html")
    browser.open(walks.root / "page.html")
    assert browser.value(SHOWN_TIPS) == []
    browser.point_at("Oxcombe")
    (tip,) = browser.value(SHOWN_TIPS)
    assert 'start = "Oxcombe"' in tip
    assert 'VP(w) -> "starts at" $start(w) grammars/walks.igen:1' in tip
    browser.point_at("runs for")
    (tip,) = browser.value(SHOWN_TIPS)
    assert "grammars/walks.igen:3" in tip


def test_the_keyboard_reaches_each_phrase(browser, walks, command):
    command("show", "texts", "in.jsonl", "-o", "page.html")
    browser.open(walks.root / "page.html")
    for expected in ('name = "Heron Way"', "words of the rule", 'start = "Oxcombe"'):
        browser.press_tab()
        (tip,) = browser.value(SHOWN_TIPS)
        assert expected in tip


def test_markup_in_a_value_stays_text_and_nothing_is_loaded(browser, walks, command):
    (walks.root / "in.jsonl").write_text(json.dumps({"name": "A", "start": MARKUP}))
    command("show", "texts", "in.jsonl", "-o", "page.html")
    browser.open(walks.root / "page.html")
    assert browser.value("document.querySelector('.text').innerText") == f"A starts at {MARKUP}."
    assert (
        browser.value("document.querySelectorAll('img, script, link, [src], [href]').length") == 0
    )
    assert browser.value("document.title") == "Texts of walks"


def test_a_matched_text_shows_the_fact_that_a_phrase_says(browser, walks, command):
    pair = {
        "name": "Fox Loop",
        "opened": "1990-05-04",
        "text": "Fox Loop <b>opened</b> on 4 May 1990.",
    }
    (walks.root / "pairs.jsonl").write_text(json.dumps(pair))
    command("show", "matches", "pairs.jsonl", "-o", "page.html")
    browser.open(walks.root / "page.html")
    assert browser.value("document.querySelector('.text').innerText") == pair["text"]
    browser.point_at("4 May 1990")
    (tip,) = browser.value(SHOWN_TIPS)
    assert 'opened = "1990-05-04"' in tip
    assert "another format" in tip


def test_every_word_is_traced_even_when_a_value_has_the_same_words():
    domain = Domain.from_source(
        'otherwise select\nVP(x) -> "is a" $kind(x)\nVP(x) -> "is shut" if $open(x) = "no"\n'
    )
    data = {"name": "Is and Is", "kind": "inn and mill", "open": "no", "bedCount": 4, "wings": 2}
    (text,) = generated(domain, [domain.read(data)])
    phrases = list(text.phrases())
    assert "".join(words for words, _ in phrases) == text.text
    assert not [words for words, notes in phrases if not notes and words.strip(" .,")]
    lines = {words: notes[0].rule.at for words, notes in phrases if notes}
    assert (lines["is an"], lines["is shut"]) == ("domain.igen:2", "domain.igen:3")


def test_the_page_never_replaces_its_input(walks, command):
    assert command("show", "texts", "in.jsonl", "-o", "in.jsonl").status == 1


@pytest.mark.parametrize("view", [("texts",), ("matches", "-d", "walks"), ("matches",)])
def test_no_page_has_an_id_or_a_value_that_is_not_said(walks, command, view):
    inn = {"@id": "hidden-inn", "name": "Plough"}
    record = {"@id": "hidden-id", "name": "Heron Way", "inn": inn, "warden": "hidden-warden"}
    record |= {"grade": "hidden-grade", "text": "Heron Way has lunch at the Plough."}
    (walks.root / "one.jsonl").write_text(json.dumps(record))
    ran = command("show", *view, "one.jsonl")
    assert "Heron Way" in ran.out and "hidden-" not in ran.out
