import pytest

from igendsl.learning import driver


@pytest.fixture(autouse=True)
def free_prose(monkeypatch):
    """Small corpora are so regular that they would be learned as scripts, and then be tried."""
    monkeypatch.setattr(driver, "learn_script", lambda *_: None)
    monkeypatch.setattr(driver, "held_out", lambda sources: (sources, []))
