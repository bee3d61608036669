"""The manual names all that the program has, and nothing that it has not."""

import importlib.metadata
import re
from pathlib import Path

import pytest
import typer
from packaging.utils import canonicalize_name

from firmware_app.cli.main import app
from firmware_app.settings.config import DEFAULTS
from firmware_app.settings.paths import PACKAGE_DIR
from firmware_app.upkeep.doctor.verdict import Part

DOCS = Path(__file__).parents[2] / "docs"
ROOT_COMMAND = typer.main.get_command(app)


def commands(group, prefix=""):
    for name, command in group.commands.items():
        yield f"{prefix}{name}", command
        if hasattr(command, "commands"):
            yield from commands(command, f"{name} ")


def rows(text):
    """The cells of each table row whose first cell starts with code."""
    return [re.split(r" ?\| ?", line)[1:-1] for line in text.splitlines() if line.startswith("| `")]


def documented_options():
    """By command, from the first table of commands.md. The program's own are under ""."""
    options = {}
    for synopses, *_ in rows((DOCS / "commands.md").read_text().partition("\n## ")[0]):
        for synopsis in re.findall("`(.+?)`", synopses):
            name = re.match("[a-z ]*", synopsis)[0].strip()
            options.setdefault(name, set()).update(re.findall("--[a-z-]+", synopsis))
    return options


def test_the_table_of_commands_has_each_command_with_exactly_its_options():
    real = {}
    for name, command in [("", ROOT_COMMAND), *commands(ROOT_COMMAND)]:
        shown = [param for param in command.params if not param.hidden]
        options = {param.opts[0] for param in shown} | {o for p in shown for o in p.secondary_opts}
        if command.callback:  # a mere group does nothing by itself
            real[name] = {option for option in options if option.startswith("--")}
    assert documented_options() == real


@pytest.mark.parametrize(("name", "command"), dict(commands(ROOT_COMMAND)).items())
def test_help_gives_an_example_and_explains_each_option(name, command):
    assert f"Example: guidepost {name}" in f"{command.help} {command.epilog}"
    options = [param for param in command.params if param.opts[0].startswith("-")]
    assert not [option.name for option in options if not (option.help or option.hidden)]


def test_each_setting_has_a_row_that_gives_its_default():
    sections = {key.partition(".")[0] for key in DEFAULTS}
    documented = {}
    for page in DOCS.glob("*.md"):
        for first, default, *rest in rows(page.read_text()):
            key = re.fullmatch(r"`((\w+)\.\w+)`", first)
            if key and key[2] in sections and rest:
                documented[key[1]] = default.strip("`")
    assert documented.keys() == DEFAULTS.keys()
    stated = {key: default for key, default in DEFAULTS.items() if default}
    assert {key: documented[key] for key in stated} == stated


def test_each_environment_variable_is_documented():
    code = "".join(file.read_text() for file in PACKAGE_DIR.rglob("*.py"))
    variables = set(re.findall(r"\bGUIDEPOST_[A-Z_]+", code))
    assert variables == set(re.findall("GUIDEPOST_[A-Z_]+", (DOCS / "commands.md").read_text()))


def test_each_part_that_the_doctor_tests_is_documented():
    documented = {first.strip("`") for first, *_ in rows((DOCS / "doctor.md").read_text())}
    assert set(Part) <= documented


def test_each_library_under_a_copyleft_licence_is_named_on_the_licences_page():
    def is_copyleft(metadata):
        stated = [metadata.get("License-Expression", ""), *metadata.get_all("Classifier", ())]
        stated.append(metadata.get("License", "").partition("\n")[0])
        return re.search("GPL|MPL|EUPL|CC-BY-SA", " ".join(stated))

    pinned = re.findall("^([a-z0-9-]+)==", (DOCS.parent / "requirements.txt").read_text(), re.M)
    for_development = {"pathspec"}  # of mypy
    installed = (each.metadata for each in importlib.metadata.distributions())
    copyleft = {canonicalize_name(each["Name"]) for each in installed if is_copyleft(each)}
    named = re.findall("`(.+?)`", (DOCS / "licences.md").read_text())
    assert "piper-tts" in copyleft
    assert copyleft.intersection(pinned) - for_development <= set(named)
