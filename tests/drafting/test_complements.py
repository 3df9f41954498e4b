"""A value follows "the heading is" bare only where it is read rightly there."""

import pytest


@pytest.fixture
def said(texts):
    """What each row's text says of one column."""

    def of(heading, *values):
        rows = [{"Invoice No": f"A-10{at}", heading: each} for at, each in enumerate(values)]
        return [each.removeprefix("For this invoice, ").removesuffix(".") for each in texts(rows)]

    return of


@pytest.mark.parametrize(
    ("heading", "values", "expected"),
    [
        ("Outcome", ["Lost", "Recovered"], 'the outcome is "Lost"'),
        ("Stage", ["Bending", "Installed"], 'the stage is "Bending"'),
        ("Status", ["needs_response", "won"], 'the status is "needs response"'),
        ("Status", ["Open", "Under Review"], 'the status is "Open"'),
        ("Reason", ["fraudulent", "duplicate_charge"], 'the reason is "fraudulent"'),
        ("Action", ["Dosed", "Drained"], 'the action is "Dosed"'),
        ("Shift", ["Late", "Night"], 'the shift is "Late"'),
        ("Ear", ["Both", "Left"], 'the ear is "Both"'),
        ("Buyer", ["Online", "Room"], 'the buyer is "Online"'),
        ("Key", ["Held", "Key safe"], 'the key is "Held"'),
        ("Deadline", ["Rolling", "2025-09-30", "2025-04-01"], 'the deadline is "Rolling"'),
        ("Story", ["Town lose again", "Inquiry opens"], 'the story is "Town lose again"'),
        ("Type", ["Lost", "Fall"], 'the type is "Lost"'),
        ("School", ["Moved", "Oak Primary"], 'the school is "Moved"'),
        ("Launch", ["Winch", "Parachute"], 'the launch is "Winch"'),
    ],
)
def test_a_label_is_quoted(said, heading, values, expected):
    assert said(heading, *values)[0] == expected


@pytest.mark.parametrize(
    ("heading", "values", "expected"),
    [
        ("Status", ["Active", "Inactive"], "the status is active"),
        ("Deposit", ["Paid", "Waived"], "the deposit is paid"),
        ("Finish", ["Polished", "Brushed"], "the finish is polished"),
        ("State", ["Ohio", "Texas"], "the state is Ohio"),
    ],
)
def test_a_true_predicate_or_a_name_is_not(said, heading, values, expected):
    assert said(heading, *values)[0] == expected


def test_a_later_value_of_a_column_of_labels_is_a_label(texts):
    later = [{"Invoice No": "A-109", "Stage": "Lost"}]
    assert texts("Invoice No,Stage\nA-101,Quoted", later=later)[0].endswith('is "Lost".')


@pytest.mark.parametrize(
    ("heading", "values", "expected"),
    [
        ("Object", ["Thimble", "Musket ball"], "the object is a thimble"),
        ("Race", ["Half marathon", "Marathon"], "the race is a half marathon"),
        ("Vehicle", ["2018 Ford Focus", "2022 Kia Niro"], "the vehicle is a 2018 Ford Focus"),
        ("Event", ["Blood donor session", "Quiz night"], "the event is a blood donor session"),
        ("Source", ["Gift from Dad", "Private dealer", "Auction"], "the source is a gift from Dad"),
        ("Memorial", ["Obelisk", "Plaque"], 'the memorial is "Obelisk"'),
        ("Crossing point", ["Outside main gate", "Mill Lane"], '"Outside main gate"'),
    ],
)
def test_one_thing_gets_its_article_or_quotes(said, heading, values, expected):
    assert said(heading, *values)[0].endswith(expected)


def test_a_word_among_names_is_only_listed(said):
    named, other = said("Club", "Foyle Harriers", "Unaffiliated")
    assert (named, other) == ("the club is Foyle Harriers", 'the club is listed as "Unaffiliated"')


def test_two_people_take_a_plural(said):
    assert said("Tenant", "Bo and Ada Lind", "Tom Reid", "Lind & Sons") == [
        "the tenants are Bo and Ada Lind",
        "the tenant is Tom Reid",
        "the tenant is Lind & Sons",
    ]


def test_so_does_a_list_of_people(said):
    assert said("Inventor", "Bo Lind; Ada Quill")[0] == "the inventors are Bo Lind and Ada Quill"


def test_a_semicolon_parts_single_words(said):
    assert said("Language", "Igbo; English")[0].endswith("Igbo and English")
