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
