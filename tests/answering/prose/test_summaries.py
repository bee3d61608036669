from firmware_app.answering.prose.summaries import PAGE
from firmware_app.messages import ReplyKind

LIGHTHOUSE = "Tell me about Quenby Lighthouse"


def test_a_summary_fits_the_screen_and_more_goes_on_to_its_end(read):
    first, second, third = (read(LIGHTHOUSE, *["more"] * count) for count in range(3))
    assert first.detail.startswith("Quenby Lighthouse is the oldest light")
    assert len(first.detail) < PAGE + 30
    assert second.detail.endswith("in the cottage at its foot.") and "1847" not in second.detail
    assert third.kind is ReplyKind.UNKNOWN and "Mill" not in first.detail + second.detail


def test_a_leaflet_tells_of_a_place_on_the_map(read):
    reply = read("Tell me about the Ateneum")
    assert "home of Finnish art" in reply.detail and reply.about == ("Ateneum",)


def test_more_goes_on_from_a_countrys_profile_to_its_history(read):
    assert "Lima" in read("Tell me about Peru").detail
    assert "Incas" in read("Tell me about Peru", "more").detail


def test_a_broad_topic_shows_a_few_and_offers_topics_that_split_the_rest(read):
    broad = read("history")
    assert broad.kind is ReplyKind.ANSWER and broad.detail.count("began in") == 3
    assert "Swedes" in broad.choices
    narrowed = read("history", "Swedes")
    assert narrowed.detail.count("Swedes") == 3 and "Danes" not in narrowed.detail


def test_back_undoes_a_choice(read):
    assert read("history", "Swedes", "back").detail == read("history").detail


def test_each_step_shows_paragraphs_not_yet_seen(read):
    first, second = (set(read("history", *step).detail.split(". ")) for step in ([], ["Swedes"]))
    assert not {each.rstrip(".") for each in first} & {each.rstrip(".") for each in second}


def test_a_number_is_no_topic(read):
    assert read("1847").kind is not ReplyKind.ANSWER


def test_a_topic_may_follow_a_places_name_in_the_possessive(read):
    assert "economic" in read("tell me about Japan's economy").detail
