"""A draft says no more than the table does."""

import pytest

import igendsl


@pytest.mark.parametrize("heading", ["cond_uS_cm", "dose_mmol_kg", "torque_kN_m"])
def test_half_of_a_compound_unit_is_no_unit(texts, heading):
    assert texts(f"site,{heading}\nOrn,212")[0].endswith(" as 212.")


@pytest.mark.parametrize(
    ("name", "table", "expected"),
    [
        ("products", "Product,Brand\nOrn,Somnia", "the brand is Somnia"),
        ("reads", "Title,Author,Host\nTides,Bo Lind,Harriet", "host is Harriet"),
        ("albums", "Album,Label\nTides,Somnia", "the label is Somnia"),
    ],
)
def test_a_heading_gets_no_verb_that_it_does_not_imply(texts, name, table, expected):
    assert expected in texts(table, name)[0]


def test_a_status_may_have_ended_what_a_heading_tells(texts):
    assert "is stored at" in texts("Item,Stored At\nUmbrella,Head office", "items")[0]
    table = "Item,Stored At,Status\nUmbrella,Head office,Returned"
    assert "is stored at" not in texts(table, "items")[0]


def test_only_a_bare_date_dates_the_other_columns(texts):
    table = "Invoice No,Invoice Date,Days Overdue\nA-101,2025-04-03,58"
    assert texts(table, "invoices")[0].startswith("For this invoice,")


def test_a_list_is_not_said_to_be_partial(texts):
    many, one, _ = texts("Pantry,Open Days\nOrn,Tue; Thu\nMoor,Sat\nFell,Mon; Wed; Fri")
    assert "open days are Tue and Thu" in many
    assert "open days are listed as Sat" in one


def test_a_client_does_not_frame_the_columns_of_a_thing(texts):
    table = "Client,Make,Year Built\nGrace Church,Baldwin,1979"
    assert texts(table, "piano_tuning_clients")[0].startswith("The client is")


@pytest.mark.parametrize(
    ("name", "table", "wrong"),
    [
        ("d", "Name,From\nAda Quill,Valencia", "starting"),
        ("d", "Part,L,W,D\nShelf,564,540,18", "lost"),
        ("d", "Film,Dir\nTides,Ana Torres", "direction"),
        ("d", "Booking ID,Dep\n1001,50", "depth"),
        ("d", "Site,Temp (min)\nOrn,4", "minutes"),
        ("d", "Booking ID,Guest(s)\n1001,2", "seconds"),
        ("d", "Booking ID,Made By\n1001,Bo Lind", "maker"),
        ("d", "Job No,Parts\nJ-101,120", "120 parts"),
        ("d", "Boat,Draft\nOrn,2", "number"),
        ("flats", "Flat,Beds\nOrn,0\nFell,2", "no beds"),
        ("placements", "Role,Paid\nIntern,No", "payment"),
        ("applicants", "Name,Accepted\nAda Quill,Yes", "has accepted"),
        ("companies", "Company,Installed\nOrn Ltd,2020-03-04", "was installed"),
        ("lambs", "Name,Breed,Age\nOrn,Texel,6", "years"),
        ("campgrounds", "Campground,County,State\nOrn,Harney,OR", "in Harney"),
        ("locks", "Lock,Gates Replaced\nOrn,2011\nFell,1998", "number"),
        ("scaffolds", "Scaffold,Lifts\nChimney,3\nFront elevation,4", "is a scaffold"),
        ("court_list", "Case,Defendant,Court\n25/1,Bo Lind,2\n25/2,Tom Reid,2", "this court"),
        ("d", "Object,Accession\nAxe,1921.44\nPot,1950.7", "1,921"),
        ("d", "Product,Oven\nOrn,Deck\nFell,Rack", "a deck"),
        ("d", "Plant,Sow\nOrn,May\nFell,Feb-Mar", "sow is"),
        ("d", "Block,Harvest\nOrn,2098\nFell,2099", "was"),
        ("d", "Course,First Session\nOrn,2099-02-01", "was"),
        ("d", "Quote No,Metres\nQ-101,6.5", "distance"),
        ("d", "Pulse,Dia\n72,88", "diameter"),
        ("d", "Site,Population within 10 km\nOrn,1200", "200 km"),
        ("d", "Site,Water Meter\nOrn,104", "meters"),
        ("d", "Site,Children (0-5)\nOrn,3", "out of"),
        ("d", "Team,Music,Pictures,Total\nOrn,8,9,17", "9 pictures"),
        ("meals", "Resident,Diet\nDoris Hall,Normal\nKen Amos,Soft", "this meal"),
        ("d", "Site,Grant\nOrn,Applied\nFell,Awarded", "is applied"),
        ("d", "Crew,Destination\n2,Left at home\n3,Car park", "the left"),
        ("d", "Incident,Crew\n880121,2\n880134,3", "880121"),
        ("d", "Crew,Reset,Fridge\n2,Y,Dispensary\n3,N,Vaccine", "a dispensary"),
        ("d", "Port,Customs\nOrn,Not lodged\nFell,Held", "custom "),
        ("d", "Orchard,Vat\nOrn,3", "VAT"),
        ("d", "Tier,Ships\nOrn,No\nFell,Worldwide", "no ships"),
        ("d", "Shower,velocity_kms\nOrn,59", "59 km"),
        ("d", "Site,pressure_mb\nOrn,1013", "MB"),
        ("d", "Player,Min\nBo Lind,90", "minimum"),
        ("d", "Patient,Grip (L),Grip (R)\nBo Lind,31,34", "litres"),
        ("d", "Table,Pax\n4,2", "passengers"),
        ("routes", "Route,Vehicle,Seats\nOrn,Coach,53", "has 53"),
        ("d", "Guests,Source\n2,Phone\n4,Referral", "a phone"),
        ("d", "Net,Deduction\n14,Wet\n470,Dirt", "is wet"),
        ("products", "Product,Cost,Price\nOrn,$21,$36", "costs"),
        ("d", "Dam,Capacity (Ml)\nOrn,310", "310 ml"),
        ("d", "Unit,Batteries Replaced\nOrn,2022\nFell,2019", "2,022"),
        ("d", "Product,In Warranty\nOrn,Yes", "an in"),
        ("d", "Print,Edition\nOrn,50", "edition number"),
        ("d", "Perfume,Version\nOld Library,12", "the Old"),
        ("d", "Printer,Job\nP1,dragon\nP1,bracket_v3", "a dragon"),
        ("d", "Stone,Dressing\nOrn,Cropped\nFell,Pitched", "is cropped"),
        ("herd", "Name,Sex,Born,Sire\nPablo,Male,2021,Snow King", "They"),
        ("jars", "Price,Flavour,Jars in Stock\n$1,Pear,4", "this jar"),
        ("pupils", "Pupil,Present\nAda Quill,168", "number present"),
        ("d", "Bags,Fee,Due,Excursion\n1,$2,3,Castle\n2,$2,3,Boat trip", "a castle"),
        ("river_levels", "River,Level\nTarn,Medium\nLode,Empty", "For Medium"),
        ("d", "Cohort,Paid\nOrn,612", "amount"),
        ("d", "Bride,Bodice\nOrn,None\nFell,Rebuilt\nMoor,Shortened", "no bodice"),
        ("parcels", "Referrer,Parcel\nGP,Family\nSchool,Family", "For Family"),
        ("engine_services", "Boat,Service\nSea Mist,Annual\nPuffin,Major", "For Annual"),
        ("d", "Runner,Cat\nBo Lind,V35", "cat is"),
        ("detecting_finds", "Find,Metal\n112,Lead", "is a"),
    ],
)
def test_a_word_that_one_witness_alone_would_add_is_not_said(texts, name, table, wrong):
    assert wrong not in texts(table, name)[0]


@pytest.mark.parametrize(
    ("name", "table", "expected"),
    [
        ("d", "Name,Exit\nOrn,East door\nFell,Fire door", "exit is the east door"),
        ("pubs - north", "Pub,Rooms\nOrn,4", "Orn has 4 rooms"),
        ("d", "Site,hgv_spaces\nOrn,86", "86 HGV spaces"),
        ("d", "Site,Est. Age (yrs)\nOrn,65", "the estimated age is 65 years"),
        ("d", "From,To\nLeeds,Paris", "The starting point is Leeds"),
        ("d", "Horse,Height (hh)\nOrn,14.2", "14.2 hh"),
        ("d", "Invoice No,Approved By\nA-101,Bo Lind", "the invoice was approved by Bo Lind"),
        ("pens", "Price,Colour,Restored\n$5,Red,Yes", "The pen has been restored"),
        ("products", "Product,Stock\nOrn,0\nFell,3", "there are none in stock"),
    ],
)
def test_a_word_is_added_where_two_witnesses_agree(texts, name, table, expected):
    assert expected in texts(table, name)[0]


@pytest.mark.parametrize(
    ("name", "table", "private"),
    [
        ("tickets", "Make,Officer badge\nFord,417\nKia,233", "417"),
        ("lifts", "unit_no,Building,Stops\nL-0921,Orn House,9", "0921"),
        ("units", "Unit,Address,Tenant,Rent\n2B,418 Alder St,Bo Lind,$900", "2B"),
        ("units", "Unit,Address,Tenant,Rent\n2B,418 Alder St,Bo Lind,$900", "Alder"),
        ("properties", "Address,Owner,Rooms\nThe Old Forge,Bo Lind,4", "Forge"),
    ],
)
def test_what_tells_who_or_where_someone_is_stays_out(texts, name, table, private):
    assert private not in texts(table, name)[0]


def test_every_label_is_reported(tmp_path):
    records = [{"Team": "Orn", "Skip": "Fiona MacRae"}]
    assert igendsl.draft(records, "d", tmp_path, dry_run=True).plain == ("Skip",)


def test_names_beside_model_numbers_keep_their_capital(texts):
    table = "Helm,Class\nBo Lind,Solo\nAl Orn,GP14\nCy Fell,Mirror\nDi Ash,RS200\nEd Elm,Topper"
    assert "Solo" in texts(table)[0]


def test_eight_digits_under_a_date_heading_are_no_id(texts):
    assert "2031" in texts("Site,Date\nOrn,20310412\nFell,20310519\nAsh,20310602")[0]
