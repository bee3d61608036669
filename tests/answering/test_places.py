import pytest


@pytest.mark.parametrize(
    ("question", "place"),
    [
        ("where's the nearest chemist", "Marrable's Pharmacy"),
        ("I've got a splitting headache", "Marrable's Pharmacy"),
        ("we need the loo", "Toilet"),
        ("somewhere vegan with wifi", "Sabai Sabai"),
        ("is there a restaurant open now", "Sabai Sabai"),
        ("a four star hotel", "Fenwick Lodge"),
        ("a wheelchair accessible museum", "Tidewater Museum"),
        ("is there a pharmacy near Fenwick Lodge", "Nightjar Pharmacy"),
    ],
)
def test_the_nearest_place_that_passes_every_filter_is_given(ask, question, place):
    assert ask(question).about == (place,)


def test_a_closed_nearest_comes_with_the_nearest_that_is_open(ask):
    reply = ask("nearest pharmacy", at="2027-03-14T11:00")
    assert reply.about == ("Marrable's Pharmacy",)
    assert "The nearest that is open: Nightjar Pharmacy" in reply.detail


def test_a_list_is_nearest_first_with_its_distances(ask):
    reply = ask("list the museums")
    assert reply.about == ("Tidewater Museum", "Lace Museum")
    assert reply.values == pytest.approx((300, 900), abs=3)


def test_places_are_counted(ask):
    assert ask("how many hotels are there").values == (2,)


def test_a_route_has_distance_direction_and_walking_time(ask):
    reply = ask("how do I get to the Tidewater Museum")
    assert reply.answer == "300 m east"
    assert "straight line, about 5 min on foot" in reply.detail


def test_a_route_may_start_elsewhere(ask):
    assert ask("how far is Orlo's from Fenwick Lodge").answer == "650 m south"
    assert ask("how far is the nearest pharmacy from Fenwick Lodge").answer == "100 m south"


def test_a_chain_means_its_nearest_branch_unless_another_is_pointed_out(ask):
    assert ask("address of Costcutter").answer == "2 Near Street"
    assert ask("address of the Costcutter near Quillon Hall").answer == "8 Far Street"


def test_a_stop_named_after_a_place_is_not_that_place(ask):
    assert ask("phone number of Quillon Hall").answer == "+353 91 555 010"


@pytest.mark.parametrize(
    ("place", "verdict"),
    [("Tidewater Museum", "Yes"), ("Lace Museum", "No"), ("Quillon Hall", "Partly")],
)
def test_wheelchair_access_has_three_states(ask, place, verdict):
    assert ask(f"is {place} wheelchair accessible").answer == verdict


def test_the_best_is_never_invented(ask):
    assert "no ratings" in ask("what's the best restaurant around here").detail


def test_an_emergency_gives_the_number_the_spot_and_that_it_cannot_call(ask):
    reply = ask("my father has collapsed, when does the museum close")
    assert "112" in reply.answer
    assert all(
        part in reply.detail for part in ("cannot make calls", "1 Quay Lane", "defibrillator")
    )


def test_a_need_within_an_emergency_does_not_hide_it(ask):
    assert "112" in ask("a boy went off the pier and he can't swim").answer


def test_saying_that_it_is_no_emergency_is_believed(ask):
    assert "112" not in ask("it isn't an emergency, I just have toothache").answer
    assert ask("it's not an emergency, but I need a pharmacy").about == ("Marrable's Pharmacy",)
