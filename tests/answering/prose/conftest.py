"""A kiosk in Helsinki with leaflets on invented places, through the real importers and models."""

from dataclasses import replace
from datetime import datetime

import pytest

from firmware_app.guide.guide import Guide
from firmware_app.messages import Context
from firmware_app.settings.config import ProseSettings, Settings
from firmware_app.upkeep.adding import add_sources
from firmware_app.upkeep.sources import open_knowledge

LEAFLETS = {
    "harbour.md": """# Harbour walks

## Quenby Lighthouse

Quenby Lighthouse is the oldest light on this coast. It was built in 1847 by the Guild of Pilots.
The tower is 41 metres tall, and 212 steps lead up to the lantern. Dogs are not allowed in the
tower. The lamp burned whale oil until 1902, when it was changed for gas. On a clear night its beam
can be seen from ships far out in the gulf. The keepers lived in the cottage at its foot.

## Marrowby Mill

Marrowby Mill ground rye for the garrison. It burned down in 1911, and was rebuilt in brick.

## Ateneum

The Ateneum is the home of Finnish art. Its front bears the busts of three masters.
The museum closes at six.
""",
    "islands.md": """# Islands

The ferry to Wrenholt Island was started by the Fishermen's Union. Wrenholt Island is 3 km long.

Finland has a population of 12 people, says a joke of the islanders.

Some say that the ferry to Wrenholt Island was started by the Customs Office.
""",
    "castle.md": """# Tarnwick Castle

The garrison surrendered in 1644, after eleven weeks. A falconer flies hawks every Saturday at noon.
Lady Margery is said to haunt the north stair. The cellars hold sixty barrels.
""",
    "past.md": "# The past\n\n"
    + "\n\n".join(
        f"The history of the {place} began in {1500 + 7 * number}, in the time of the {rulers}."
        for number, (rulers, place) in enumerate(
            (rulers, f"{name} {sort}")
            for rulers, names in (("Danes", "Alder Birch"), ("Swedes", "Cedar Damson"))
            for name in names.split()
            for sort in ("Wharf", "Barracks", "Foundry")
        )
    ),
}


@pytest.fixture(scope="package")
def stocked(paths, tmp_path_factory):
    folder = tmp_path_factory.mktemp("leaflets")
    for name, text in LEAFLETS.items():
        (folder / name).write_text(text, encoding="utf-8")
    home = replace(paths, home=folder / "home")
    add_sources(home, [folder / name for name in LEAFLETS])
    return home


@pytest.fixture(scope="package")
def talking_to(stocked):
    def start(**prose):
        guide = Guide(stocked, Settings(prose=ProseSettings(**prose)), open_knowledge(stocked))
        situation = guide.situation(datetime(2027, 3, 10, 11), True)

        def converse(*questions):
            context = Context()
            for question in questions:
                reply, context = guide.turn(question, context, situation)
            return reply

        converse.guide = guide
        return converse

    return start


@pytest.fixture(scope="package")
def read(talking_to):
    """One visitor's turns. Returns the last reply."""
    return talking_to()
