"""Says what a thing is and where."""

from dataclasses import replace

from firmware_app.dialogue.statements import tell_statement
from firmware_app.dialogue.telling import Scene, Telling
from firmware_app.dialogue.wording import capitalised, sentences
from firmware_app.language.text import words as words_of
from firmware_app.messages.findings import Profile


def tell_profile(profile: Profile, scene: Scene) -> Telling:
    words, subject = scene.words, scene.the(profile.subject)
    nearer = [each for each in profile.within if each.kind != "continent"]
    continents = words.listed(
        scene.the(each) for each in profile.within if each.kind == "continent"
    )
    several = sum(each.kind == "country" for each in nearer) > 1
    place = words.listed(map(scene.the, nearer)) if several else ", ".join(map(scene.the, nearer))
    group = "category" if profile.subject.kind in ("venue", "event") else "kind"
    sort = words.a(words.terms.word(group, profile.sort))
    parts = {
        "subject": subject,
        "sort": sort,
        "place": place or continents,
        "continent": continents,
    }
    if profile.capital_of:
        form, parts["place"] = "capital", scene.the(profile.capital_of)
    elif several and continents:
        form = "spanning"
    elif profile.subject.kind in ("currency", "language") and place:
        form = "used"
    else:
        form = "placed" if parts["place"] else "bare"
    plain = replace(scene, findings=replace(scene.findings, homelands={}))
    told = [tell_statement(each, plain) for each in profile.facts]
    said = set(words_of(f"{place} {continents}"))
    told = [each for each in told if not set(words_of(each.detail)) <= said]
    headline = words.say(f"profile_headlines.{form}", **parts)
    if profile.locating and parts["place"]:
        headline = words.say(
            "profiles.in", place=continents if several and continents else place or continents
        )
    elif profile.locating and told:
        headline = told[0].headline
    detail = [
        words.say(f"profiles.{form}", **parts),
        *(_of_it(each, subject, scene) for each in told),
    ]
    if profile.locating and place and continents and not several:
        detail.append(words.say("profiles.continent", continent=continents))
    return Telling(
        capitalised(headline), sentences(*detail), tuple(v for each in told for v in each.values)
    )


def _of_it(fact: Telling, subject: str, scene: Scene) -> str:
    """The first sentence has named it."""
    name, rest = fact.detail[: len(subject)], fact.detail[len(subject) :]
    names_it_again = name == capitalised(subject) and rest.startswith((" is ", " has ", " serves "))
    return scene.words.say("profiles.it") + rest if names_it_again else fact.detail
