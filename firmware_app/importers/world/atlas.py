"""The world's records while they are being joined."""

from collections import defaultdict
from collections.abc import Iterable

from firmware_app.knowledge.records import Naming, Record
from firmware_app.language.text import spelling_key
from firmware_app.messages.places import Point

WORLD = "world"


def world_id(kind: str, key: str) -> str:
    return f"{WORLD}:{kind}-{key}"


def slug(name: str) -> str:
    return spelling_key(name).replace(" ", "-")


def _lookup_key(name: str) -> str:
    return spelling_key(name).replace("saint ", "st ")


class Atlas:
    """Records by id and by name. A name that is not found is a fault in the tables, and raises."""

    def __init__(self) -> None:
        self.records: dict[str, Record] = {}
        self._by_name: dict[tuple[str, str], list[Record]] = defaultdict(list)

    def create(
        self,
        kind: str,
        names: list[Naming],
        *,
        key: str = "",
        point: Point | None = None,
        prior: float = 0.0,
    ) -> Record:
        """A new record, shown by the first of its names and keyed by it unless given a key."""
        record = Record(world_id(kind, key or slug(names[0].text)), kind, "", point, prior)
        if self.records.setdefault(record.id, record) is not record:
            raise ValueError(f"{record.id} is in the tables twice")
        self.rename(record, names)
        return record

    def rename(self, record: Record, names: list[Naming]) -> None:
        record.name, record.names = names[0].text, names
        for name in names:
            if name.role != "partial":
                self._by_name[record.kind, _lookup_key(name.text)].append(record)

    def get(self, kind: str, key: str) -> Record:
        return self.records[world_id(kind, key)]

    def of_kind(self, kind: str) -> list[Record]:
        return [record for record in self.records.values() if record.kind == kind]

    def linked(self, record: Record, attribute: str) -> list[Record]:
        return [self.records[str(value)] for value in record.values(attribute)]

    def namesakes(self, kind: str, name: str, inside: Iterable[Record] = ()) -> list[Record]:
        """Records of that name, in any one of the countries or regions given."""
        found = self._by_name.get((kind, _lookup_key(name)), [])
        places = {place.id for place in inside}
        return [
            record
            for record in found
            if not places or places & {*record.values("country"), *record.values("region")}
        ]

    def find(self, kind: str, name: str, inside: Iterable[Record] = ()) -> Record:
        """The best known of the namesakes."""
        found = self.namesakes(kind, name, inside)
        if not found:
            raise LookupError(f"the tables mention the {kind} {name}, which is not in the data")
        return max(found, key=lambda record: record.prior)
