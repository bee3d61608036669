"""Applies corrections to a draft of the site's database."""

import hashlib
import re
from contextlib import suppress

from firmware_app.importers.reading import Surroundings, entries, word_table
from firmware_app.importers.sheets.categories import place_categories
from firmware_app.importers.sheets.hours import notation
from firmware_app.importers.sheets.hours_words import plain
from firmware_app.importers.sheets.positions import unswapped
from firmware_app.knowledge.corrections import Correction
from firmware_app.knowledge.editing import Editor
from firmware_app.knowledge.records import Dataset, Record
from firmware_app.knowledge.spelling import LOCAL_KINDS
from firmware_app.knowledge.store import Knowledge
from firmware_app.language.text import spelling_key
from firmware_app.messages import Entity, GuidepostError, Point
from firmware_app.upkeep.fields import attribute_for, point_for, values_for
from firmware_app.upkeep.lookup import find_all, find_one, is_facility, sort_of

_MOVED_M = 400  # a new import may put a place this far from where it was
_ADDED_PRIOR = 0.4
_LONGEST_NAME = 200


class Corrector:
    def __init__(self, editor: Editor, imported: Knowledge, surroundings: Surroundings) -> None:
        self._editor, self._imported, self._surroundings = editor, imported, surroundings
        self._new: dict[str, Entity] = {}  # by the ids and names that corrections have given

    def apply(self, dataset: Dataset) -> dict[Correction, str]:
        """Returns those that cannot be applied, each with the reason."""
        self._editor.cite(dataset.source)
        failed = {}
        for number, correction in enumerate(dataset.corrections):
            try:
                self._apply(correction, dataset.source.name, number)
            except GuidepostError as error:
                failed[correction] = str(error)
        return failed

    def _apply(self, correction: Correction, source: str, number: int) -> None:
        if correction.action == "add":
            self._add(correction, source)
            return
        key = f"{source}:{correction.action}-{number}"
        if correction.action == "answer":
            self._answer(correction, key)
            return
        target = self._target(correction)
        if correction.action == "fix":
            self._fix(target, correction.field, correction.value)
        elif correction.action == "alias":
            self._name(target, correction.value or correction.place, correction.pronunciation)
        elif correction.action == "hide":
            self._editor.hide(target.id)
        else:
            self._notice(target, correction, key)

    def _target(self, correction: Correction) -> Entity:
        """By its id if that is still there, or else as the namesake of its kind at its position."""
        known = self._imported
        given = self._new.get(correction.id or spelling_key(correction.place))
        entity = given or known.entity(correction.id)
        if entity and (given or entity.kind != "event" or entity.name == correction.place):
            return entity
        if not correction.position:
            return find_one(known, correction.place)
        was = point_for(correction.position)
        if correction.place:
            namesakes = find_all(known, correction.place)
        else:
            namesakes = list(known.nearest(was, "venue", categories=[correction.kind], radius_m=30))
        near = [each for each in namesakes if was.metres_to(each.point or was) <= _MOVED_M]
        alike = [each for each in near if sort_of(known, each) == correction.kind]
        if alike:
            return min(alike, key=lambda each: was.metres_to(each.point or was))
        with suppress(GuidepostError):
            only = find_one(known, correction.place)
            if only in near and not is_facility(correction.kind):
                return only
        raise GuidepostError("It is no longer in the data.")

    def _add(self, correction: Correction, source: str) -> None:
        name = _checked(correction.place)
        key = hashlib.sha256(f"{name} {correction.position}".encode()).hexdigest()[:10]
        point = self._in_town(correction.position) if correction.position else None
        place = Record(f"{source}:{key}", "venue", name, point, _ADDED_PRIOR)
        kinds = values_for(self._imported, "category", correction.kind)
        self._editor.add(place.add("category", *(kinds or place_categories(name, (), ""))))
        self._new[place.id] = Entity(place.id, place.kind, name, point)
        self._name(self._new[place.id], name, correction.pronunciation)
        if correction.field:
            self._fix(self._new[place.id], correction.field, correction.value)

    def _fix(self, target: Entity, field: str, text: str) -> None:
        attribute = attribute_for(field, target.kind)
        if attribute == "name":
            self._editor.rename(target.id, _checked(text))
            self._new[spelling_key(text)] = target
        elif attribute == "position":
            point = self._in_town(text) if target.kind in LOCAL_KINDS else point_for(text)
            self._editor.move(target.id, point)
        elif attribute == "category" and not text:
            raise GuidepostError("A place needs a category.")
        else:
            self._editor.set_fact(target.id, attribute, values_for(self._imported, attribute, text))
            if attribute in ("price", "free"):  # the other would contradict it
                self._editor.set_fact(target.id, "free" if attribute == "price" else "price", [])

    def _in_town(self, position: str) -> Point:
        """The right way round, as in a sheet of places."""
        return unswapped(point_for(position), self._surroundings.point)

    def _name(self, target: Entity, name: str, pronunciation: str) -> None:
        self._editor.add_name(target.id, _checked(name), pronunciation[:_LONGEST_NAME])
        self._new[spelling_key(name)] = target

    def _notice(self, target: Entity, correction: Correction, key: str) -> None:
        text, starts, ends = correction.value, correction.starts, correction.ends
        if not (text and ends) or ends < starts:
            raise GuidepostError("A notice needs its text, and a last day not before its first.")
        hours = hours_during(correction)
        if correction.hours and not hours:
            raise GuidepostError(f"The hours {correction.hours!r} are unclear. Try 10:00-14:00.")
        notice = Record(key, "notice", "").add("about", target.id).add("text", text)
        self._editor.add(notice.add("starts", starts).add("ends", ends).add("override", hours))

    def _answer(self, correction: Correction, key: str) -> None:
        if not (spelling_key(correction.field) and correction.value):
            raise GuidepostError("It needs both a question and an answer.")
        record = Record(key, "answer", "").add("question", correction.field)
        about = self._target(correction).id if correction.place else None
        self._editor.add(record.add("answer", correction.value).add("about", about))


def hours_during(notice: Correction) -> str | None:
    """As stated; or closed, if that is how the text starts: "Closed for repairs"."""
    if notice.hours:
        hours = notation(notice.hours)
        return hours if hours and not re.search("[A-Z][a-z]{2}", hours) else None  # no seasons
    closures = entries(word_table("column")["cells"]["closure"])
    text = plain(notice.value).removeprefix("temporarily ")
    for start in map(plain, closures):
        alone = " " not in start and re.match(rf"{start}\s*($|[:,.(-])", text)
        if alone or (" " in start and re.match(rf"{start}\b", text)):
            return None if re.search(r"lunch|\d ?[ap]m|\d:\d\d", text) else "off"
    return None


def _checked(name: str) -> str:
    if not spelling_key(name) or len(name) > _LONGEST_NAME:
        raise GuidepostError(f"A name needs letters or digits, and at most {_LONGEST_NAME}.")
    return name
