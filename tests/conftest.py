"""Fixtures over the real models and databases. Run `./build.sh` once before the tests."""

from dataclasses import replace
from functools import cache

import pytest

from firmware_app.settings.config import Settings
from firmware_app.settings.paths import Paths


@pytest.fixture(scope="session")
def paths(tmp_path_factory):
    """The real assets, and a home that tests share and so must not change."""
    return replace(Paths.resolve(), home=tmp_path_factory.mktemp("home"))


@pytest.fixture
def new_home(paths, tmp_path):
    return replace(paths, home=tmp_path / "home")


@pytest.fixture(scope="session")
def knowledge(paths):
    from firmware_app.upkeep.sources import open_knowledge

    return open_knowledge(paths)


@pytest.fixture(scope="session")
def guide(paths):
    from firmware_app.guide.guide import Guide

    return Guide(paths, Settings())


@pytest.fixture(scope="session")
def say(paths):
    """Text to synthetic speech."""
    from firmware_app.speech.voice import Voice

    return cache(Voice(paths).say)
