def test_two_attributes_or_two_places_may_share_a_question(ask):
    assert ask("capital and currency of Ghana").answer == "Accra; Ghanaian cedi"
    assert ask("area of Peru, Chile and Bolivia").about == ("Peru", "Chile", "Bolivia")
    assert ask("when do Boots and Orlo's close").about == ("Boots", "Orlo's")


def test_a_story_about_somewhere_unclear_is_not_about_here(ask):
    assert ask("what money do they use").answer == "Euro"
    assert ask("we fly to change scene on Friday, what money do they use").kind != "answer"


def test_a_unit_comes_from_the_question_and_not_from_the_story(ask):
    assert ask("my feet are killing me, how far is Boots").answer == "250 m north"
    assert "feet" in ask("how far is Boots, in feet").answer


def test_the_hours_of_a_whole_category_are_a_list_for_the_day(ask):
    assert "open 09:00 to 18:00" in ask("what time do pharmacies close").detail


def test_they_are_the_two_countries_just_named(ask):
    assert ask("we go from Ghana into Togo, do they share a border").answer == "Yes"


def test_a_time_that_cannot_be_read_is_not_today(ask):
    for time in ("at Easter", "on bank holidays", "4/5"):
        assert ask(f"is Boots open {time}").kind == "unknown"


def test_steps_are_the_opposite_of_access(ask):
    assert ask("are there steps at the Lace Museum").answer == "Yes"


def test_a_kind_of_place_of_a_country_is_not_the_country(ask):
    assert "Peru" not in ask("where is the embassy of Peru").about


def test_whether_a_place_is_a_country_gets_a_yes(ask):
    assert ask("is Peru a country").answer == "Yes"
