"""What a title is about: "A short history of Suomenlinna" names one thing, and little else."""

import re

from firmware_app.importers.reading import Surroundings, entries, word_table
from firmware_app.language.text import words
from firmware_app.messages.places import Entity

_LONGEST_TITLE = 20  # words
_WELL_KNOWN = 0.5  # a prior; some small town is called Welcome


def subject_keys(title: str) -> list[str]:
    """The spelling keys of what it may name, the longest first."""
    padding = set(entries(word_table("document")["padding"]))
    keys: list[str] = []
    parts = [title, *title.replace(" - ", ":").replace("\u2013", ":").replace("|", ":").split(":")]
    for said in (words(part)[:_LONGEST_TITLE] for part in dict.fromkeys(parts)):
        telling = [at for at, word in enumerate(said) if not (word in padding or word.isdigit())]
        for start in range(telling[0] + 1) if telling else ():
            keys += (" ".join(said[start:end]) for end in range(telling[-1] + 1, len(said) + 1))
    return sorted(dict.fromkeys(keys), key=len, reverse=True)


def world_subject(title: str, surroundings: Surroundings) -> Entity | None:
    """Among namesakes, the kiosk's own town or else the best known."""
    for key in subject_keys(title):
        named = [n.entity for n in surroundings.world.named([key]) if n.role in ("main", "alias")]
        if surroundings.town in named:
            return surroundings.town
        for entity in named:
            if entity.kind != "city" or entity.prior >= _WELL_KNOWN or entity.name == title:
                return entity
    return None


def may_name_a_place(heading: str, text: str, surroundings: Surroundings) -> bool:
    """Not "Tickets", if the text has that in small letters, nor the town, though a station is."""
    key = next(reversed(subject_keys(heading)), "")
    is_a_word = " " not in key and re.search(rf"(?<![\w./@]){key}\b", text)
    return not is_a_word and world_subject(heading, surroundings) != surroundings.town
