"""Gives a yes or a no, with its reason."""

from firmware_app.dialogue.profiles import tell_profile
from firmware_app.dialogue.statements import phrases_for, shown_value, tell_statement
from firmware_app.dialogue.telling import Scene, Telling
from firmware_app.dialogue.wording import sentences
from firmware_app.messages.findings import Check, Profile


def tell_check(check: Check, scene: Scene) -> Telling:
    reason, qualifier = check.reason, ""
    if not isinstance(reason, Profile):
        detail = tell_statement(reason, scene).detail
        qualifier = "" if check.holds else phrases_for(scene, reason.attribute).get("denial", "")
    elif check.holds and check.claim and check.claim[0] not in reason.within:
        subject = scene.the(reason.subject)
        place = shown_value(scene, "within", check.claim[0], article=True)
        detail = sentences(scene.words.say("profiles.is_in", subject=subject, place=place))
    else:
        detail = tell_profile(reason, scene).detail
    return Telling(scene.yes_or_no(check.holds, qualifier), detail, verdict=check.holds)
