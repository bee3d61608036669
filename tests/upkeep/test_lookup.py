import pytest

from firmware_app.messages import GuidepostError
from firmware_app.upkeep.lookup import find_one


@pytest.mark.parametrize(("typed", "meant"), [("Atenum", "Ateneum"), ("Frannce", "France")])
def test_a_misspelt_name_is_refused_with_the_likely_one(knowledge, typed, meant):
    with pytest.raises(GuidepostError, match=f"Is it .*{meant}"):
        find_one(knowledge, typed)


def test_the_branches_of_a_chain_are_listed_by_id(knowledge):
    with pytest.raises(GuidepostError, match=r"could be several\. Give one's id: helsinki:"):
        find_one(knowledge, "Hesburger")
