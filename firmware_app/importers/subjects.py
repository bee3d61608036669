"""What a title is about: "A short history of Suomenlinna" names one thing, and little else."""

from firmware_app.importers.reading import Surroundings, entries, word_table
from firmware_app.language.text import words

_LONGEST_TITLE = 20  # words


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


def world_subject(title: str, surroundings: Surroundings) -> str | None:
    """Among namesakes, the kiosk's own town or else the best known."""
    for key in subject_keys(title):
        named = [n.entity for n in surroundings.world.named([key]) if n.role in ("main", "alias")]
        if named:
            town = surroundings.world.locate(surroundings.point)
            return (town if town in named else named[0]).id
    return None
