"""An extract as a source: its places and its streets."""

from statistics import mode

from firmware_app.importers.duplicates import merge
from firmware_app.importers.naming import add_spoken_names
from firmware_app.importers.osm.classifying import categories_of, is_street, keys_of_interest
from firmware_app.importers.osm.details import add_details, prior_of, street_name
from firmware_app.importers.osm.elements import Element, read_extract
from firmware_app.importers.osm.names import commonest_language, names_of
from firmware_app.importers.osm.sights import add_english_name, namesakes_of_sights, sharpened
from firmware_app.importers.osm.streets import Streets
from firmware_app.importers.reading import Job
from firmware_app.knowledge.categories import categories
from firmware_app.knowledge.records import Dataset, Record, Source
from firmware_app.messages.errors import GuidepostError

_CREDIT = "OpenStreetMap"
_EXAMPLES = 3


def read_town(job: Job) -> Dataset:
    path, source, language_at = job.file, job.source.name, job.surroundings.language_at
    extract = read_extract(path, keys_of_interest(), job.source.date)
    located = [element for element in extract.elements if element.points]
    if not located:
        raise GuidepostError(f"{path} has no places or streets with a position in it.")
    language = commonest_language(each.tags for each in located) or language_at(located[0].centre)
    places, ways = [], []
    for element in located:
        if place := _place(source, element, language):
            places.append((place, element))
        elif _is_street(element):
            ways.append(element)
    streets = Streets(source, ways, language)
    for place, element in places:
        _link_street(place, element, streets)
    # Of two listings of one place, the fuller one leads.
    fullest_first = sorted((place for place, _ in places), key=lambda place: -len(place.facts))
    venues = merge(fullest_first)
    records = venues + streets.records
    town = mode([each.tags["addr:city"] for each in located if "addr:city" in each.tags] or [""])
    demoted = {place.id for place in namesakes_of_sights(venues)}
    for record in records:
        if record.id not in demoted:
            add_spoken_names(record, town)
            add_english_name(record)
    return Dataset(
        Source(source, _CREDIT, extract.date),
        records,
        read=len(extract.elements),
        problems=_unlocated(extract.elements),
        is_map=True,
    )


def _place(source: str, element: Element, language: str) -> Record | None:
    names = names_of(element.tags, language)
    kinds = categories_of(element.tags, named=bool(names))
    if not kinds or (categories()[kinds[0]].fallback and _is_street(element)):
        return None
    shown = names[0].text if names else ""
    kinds = sharpened(kinds, shown)
    prior = prior_of(element.tags, kinds, is_facility=categories()[kinds[0]].unnamed)
    place = Record(f"{source}:{element.key}", "venue", shown, element.centre, prior, names)
    add_details(place.add("category", *kinds), element.tags, language)
    return place


def _is_street(element: Element) -> bool:
    is_drawn = len(element.points) > 1 or element.tags.get("place") == "square"
    return "name" in element.tags and is_drawn and is_street(element.tags)


def _link_street(place: Record, element: Element, streets: Streets) -> None:
    if street := streets.called(street_name(element.tags), element.centre):
        place.add("street", street.id)
    elif "address" not in place.facts and (street := streets.beside(element.centre)):
        place.add("near_street", street.id)


def _unlocated(elements: list[Element]) -> tuple[str, ...]:
    lost = [each for each in elements if not each.points and "name" in each.tags]
    examples = ", ".join(f"{each.tags['name']} ({each.key})" for each in lost[:_EXAMPLES])
    problem = f"Left out {len(lost)} with a name but no position in the file: {examples}"
    return (problem + (", ..." if len(lost) > _EXAMPLES else ""),) if lost else ()
