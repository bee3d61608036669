import pytest

from firmware_app.upkeep.code_dependencies import Code

PACKAGE = {
    "__init__.py": "",
    "maker.py": """
from shop.types import RATE
from shop import tools

READER = "readers:read"

def make():
    from shop.late import finish
    return finish(tools.cut(RATE), READER)

def unrelated():
    return 1
""",
    "types/__init__.py": "from shop.types.sound import RATE, Other",
    "types/sound.py": "RATE = 16\nclass Other:\n    size = 1",
    "tools.py": "def cut(rate):\n    return rate // 2",
    "late.py": "STEPS = []\nSTEPS.append(3)\ndef finish(a, b):\n    'Ends.'\n    return a  # why",
    "readers.py": "def read():\n    return 4",
}


def reached(folder, file="maker.py", old="", new=""):
    assert old in PACKAGE[file]
    for name, text in (PACKAGE | {file: PACKAGE[file].replace(old, new)}).items():
        (folder / "shop" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "shop" / name).write_text(text)
    return Code(folder / "shop").reached_from("shop.maker:make")


@pytest.mark.parametrize(
    "change",
    [
        ("types/sound.py", "16", "8"),
        ("tools.py", "// 2", "// 3"),
        ("late.py", "return a", "return b"),
        ("late.py", "append(3)", "append(4)"),
        ("readers.py", "4", "5"),
    ],
)
def test_a_change_to_anything_that_the_function_can_run_shows(tmp_path, change):
    assert reached(tmp_path, *change) != reached(tmp_path)


@pytest.mark.parametrize(
    "change",
    [
        ("types/sound.py", "size = 1", "size = 2"),
        ("maker.py", "return 1", "return 2"),
        ("late.py", "Ends.", "Finishes."),
        ("late.py", "# why", "# because"),
    ],
)
def test_comments_and_neighbouring_definitions_make_no_difference(tmp_path, change):
    assert reached(tmp_path, *change) == reached(tmp_path)
