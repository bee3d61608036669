"""The manual's examples. Each page's commands are run in order, in a new home."""

import json
import os
import re
import shlex
import subprocess
import sys
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path

import pytest
import typer
from markdown_it import MarkdownIt

from firmware_app.cli.batch import Line
from firmware_app.cli.main import app
from firmware_app.kiosk.control.client import is_running
from firmware_app.messages import Context
from firmware_app.settings.config import parse_setting, save_setting
from firmware_app.upkeep.cases import Case

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
GUIDEPOST = Path(sys.executable).with_name("guidepost")
ROOT_COMMAND = typer.main.get_command(app)

ONLY_PARSED = re.compile(
    "|".join(
        [
            "(install|uninstall|bundle)",  # need root or Debian's packages
            "setup",  # may need a network
            "doctor",  # works the real hardware
            "run(?!.*--replay)",  # never ends
            "--install-completion",  # as in tests/cli/test_help.py
            "config set speech.model ~",  # a model that the reader has fetched
            "check bench/",  # a benchmark
        ]
    )
)
READS_FILES = re.compile("kb add|check|transcribe|wake|run|.*--audio")
NEEDS_A_KIOSK = re.compile("status|screenshot|press")


def blocks(page, language):
    fences = (token for token in MarkdownIt().parse(page.read_text()) if token.type == "fence")
    return [fence.content for fence in fences if fence.info == language]


def shell_lines(page):
    """The words of each simple command."""
    text = "".join(blocks(page, "sh")).replace("\\\n", " ")
    text = text.replace("$(date -u +%FT%TZ)", "2027-03-10T09:00:00Z")
    lines = (shlex.split(line, comments=True) for line in re.split(r"\n| && | \| ", text))
    return list(filter(None, lines))


def guidepost_lines(page):
    """The arguments of each, whether it is run here, under sudo or over ssh."""
    for words in shell_lines(page):
        start = next((n for n, w in enumerate(words) if w in ("guidepost", "./build.sh")), None)
        is_run = start == 0 or (start and words[0] in ("ssh", "sudo") and "adduser" not in words)
        if is_run and words[start + 1 : start + 2] not in ([], ["test"]):
            yield words[start + 1 :]


def parse(arguments):
    """Raises if the real command line would refuse them, and runs nothing."""
    command, arguments = ROOT_COMMAND, list(arguments)
    while arguments and arguments[0] in getattr(command, "commands", ()):
        command = command.commands[arguments.pop(0)]
    if hasattr(command, "commands"):  # its own options would act as they are parsed
        assert set(arguments) <= {option for param in command.params for option in param.opts}
    else:
        given = command.make_context("guidepost", arguments).params
        if "key" in given and "words" in given and not given["words"][0].startswith("~"):
            parse_setting(given["key"], " ".join(given["words"]))


@pytest.mark.parametrize("page", list(filter(shell_lines, PAGES)), ids=lambda page: page.name)
def test_each_example_is_valid_shell_and_names_real_scripts_and_options(page):
    for block in blocks(page, "sh"):
        subprocess.run(["bash", "-n"], input=block, text=True, check=True)
    for program, *arguments in shell_lines(page):
        if program == "python":
            script = arguments[1].replace(".", "/") if arguments[0] == "-m" else arguments[0]
            script = ROOT / script.removesuffix(".py")
            file = script / "__main__.py" if script.is_dir() else script.with_suffix(".py")
            source = file.read_text()
            assert all(f'"{word}"' in source for word in arguments if word.startswith("--"))
    for arguments in guidepost_lines(page):
        parse(arguments)


def test_each_example_in_the_help_is_a_valid_command():
    def examples(command):
        yield from re.findall("Example: guidepost (.*)", f"{command.help}\n{command.epilog}")
        for each in getattr(command, "commands", {}).values():
            yield from examples(each)

    found = list(examples(ROOT_COMMAND))
    assert len(found) > len(ROOT_COMMAND.commands)
    for example in found:
        parse(shlex.split(example))


def runnable(page):
    lines = [words for words in guidepost_lines(page) if not ONLY_PARSED.match(" ".join(words))]
    return [words for words in lines if words != ["demo"] or page.name == "README.md"]  # once


@pytest.mark.parametrize("page", list(filter(runnable, PAGES)), ids=lambda page: page.name)
def test_the_examples_work(page, new_home, tmp_path, write_sample, until):
    (folder := tmp_path / "work").mkdir()
    (folder / "bench").symlink_to(ROOT / "bench")
    place = {"cwd": folder, "env": os.environ | new_home.variables, "stdin": subprocess.DEVNULL}

    def start_kiosk():
        save_setting(new_home, "microphone.name", "none of this computer's")
        save_setting(new_home, "speaker.sound", "off")
        save_setting(new_home, "display.kind", "terminal")
        kiosk = subprocess.Popen([GUIDEPOST, "run"], stdout=subprocess.DEVNULL, **place)
        cleanup.enter_context(kiosk)
        cleanup.callback(kiosk.terminate)
        until(lambda: not run(["screenshot"]).returncode)

    def run(arguments):
        return subprocess.run([GUIDEPOST, *arguments], capture_output=True, text=True, **place)

    with ExitStack() as cleanup:
        for arguments in runnable(page):
            line = " ".join(arguments)
            if READS_FILES.match(line):
                for word in arguments:
                    write_sample(folder / word)
            if NEEDS_A_KIOSK.match(line) and not is_running(new_home):
                start_kiosk()
            result = run(arguments)
            if arguments[0] == "status":  # which exits 1, for want of a microphone
                assert "microphone" in result.stdout
            else:
                assert result.returncode == 0, f"guidepost {line}\n{result.stderr}"
            if arguments[0] in ("ask", "press", "demo"):
                assert not re.search("I don.t know|I didn.t catch", result.stdout), line


def test_the_sample_batch_case_and_reply_are_in_the_real_formats(guide):
    reply, batch, case = blocks(ROOT / "docs/commands.md", "json")
    assert all(map(Line.model_validate_json, batch.splitlines()))
    assert Case.model_validate_json(case).turns
    documented = json.loads(reply)
    situation = guide.situation(datetime(2027, 3, 10, 11), True)
    real = guide.turn(documented["heard"], Context(), situation)[0].as_json()
    assert documented.keys() <= real.keys()
    assert real["kind"] == documented["kind"]
