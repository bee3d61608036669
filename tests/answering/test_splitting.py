import random

from firmware_app.answering.splitting import Splitter, unlike

TOPICS = "abcdefghij"


def test_every_topic_offered_leads_to_something_unseen_and_leaves_something_out():
    rng = random.Random(0)
    for _ in range(200):
        items = [{"all", *rng.sample(TOPICS, rng.randint(0, 3))} for _ in range(rng.randint(1, 40))]
        shown, passed = range(min(5, len(items))), rng.sample(TOPICS, 2)
        offered = Splitter(items, shown, passed, extras="ab").best()
        leads = [frozenset(n for n, item in enumerate(items) if topic in item) for topic in offered]
        assert len(set(leads)) == len(offered) <= 4
        assert all(each - set(shown) and len(each) < len(items) for each in leads)
        assert not set(offered) & set(passed)


def test_a_common_topic_that_is_not_on_the_screen_comes_before_one_that_is_and_a_rare_one():
    items = [{"pizza"}] * 20 + [{"thai"}] * 12 + [{"kosher"}]
    assert Splitter(items, range(5)).best(1) == ["thai"]


def test_turning_a_main_topic_down_rules_its_items_out_but_an_extra_does_not():
    items = [{"cafe"}, {"thai", "spicy"}, {"greek", "wifi"}]
    assert Splitter(items, [0], passed=["thai", "wifi"], extras=["wifi"]).topics == ["greek"]


def test_something_else_shows_what_is_unlike_all_that_was_seen():
    items = [{"pizza"}, {"pizza"}, {"thai"}, {"thai"}, {"greek"}]
    assert unlike(items, [0], 2) == [2, 4]
    assert unlike(items, [0], 9) == [1, 2, 3, 4]
