"""`guidepost config`."""

from pathlib import Path
from typing import Annotated

import typer

from firmware_app.cli.kiosk_access import tell_kiosk
from firmware_app.cli.output import JsonFlag, print_json, tell
from firmware_app.cli.wake import checked_phrase
from firmware_app.messages import GuidepostError
from firmware_app.settings.paths import Paths
from firmware_app.settings.values import WHISPER_SIZES

app = typer.Typer(
    help="Show and change settings.",
    epilog="Example: guidepost config set site.location 43.7396,7.4250",
    no_args_is_help=True,
)


def _keys() -> list[str]:
    from firmware_app.settings.config import DEFAULTS

    return list(DEFAULTS)


Key = Annotated[
    str, typer.Argument(help="A dotted name, as `config show` lists them.", autocompletion=_keys)
]
Words = Annotated[list[str], typer.Argument(metavar="VALUE", help="Spaces need no quotes.")]


@app.command()
def show(as_json: JsonFlag = False) -> None:
    """Print every setting.

    Example: guidepost config show --json
    """
    from firmware_app.settings.config import setting_texts

    texts = setting_texts(Paths.resolve())
    if as_json:
        print_json(texts)
    else:
        print("\n".join(f"{key} = {text}".rstrip() for key, text in texts.items()))


@app.command()
def get(key: Key, as_json: JsonFlag = False) -> None:
    """Print one setting.

    Example: guidepost config get site.location
    """
    from firmware_app.settings.config import setting_texts, unknown_setting

    texts = setting_texts(Paths.resolve())
    if key not in texts:
        raise typer.BadParameter(str(unknown_setting(key)))
    if as_json:
        print_json({key: texts[key]})
    else:
        print(texts[key])


# A southern latitude starts with a minus sign, and is no option.
@app.command("set", context_settings={"ignore_unknown_options": True})
def set_(key: Key, words: Words, as_json: JsonFlag = False) -> None:
    """Change one setting.

    Example: guidepost config set site.location -33.8568,151.2153
    """
    from firmware_app.settings.config import parse_setting, save_setting

    paths, value = Paths.resolve(), " ".join(words).strip()
    if key == "speech.model" and value and value not in WHISPER_SIZES and Path(value).is_dir():
        value = str(Path(value).resolve())
    try:
        parsed = parse_setting(key, value)
    except GuidepostError as error:
        raise typer.BadParameter(str(error)) from None
    if key == "wake.phrase" and value:
        checked_phrase(value)
    elif key == "speech.model" and value not in WHISPER_SIZES:
        _check_model(paths, value)
    elif key == "site.country" and parsed and paths.world_database.exists():
        _check_country(paths, parsed)
    save_setting(paths, key, value)
    if response := tell_kiosk(paths, "settings"):
        tell(response["refused"] or "The running kiosk has taken it up.")
    if as_json:
        print_json({key: value})
    if key in ("site.location", "site.timezone") and paths.world_database.exists():
        from firmware_app.cli.kb import warn_if_far_away

        _tell_site(paths)
        warn_if_far_away(paths)


def _tell_site(paths: Paths) -> None:
    """A swapped pair or a lost minus sign is a valid location, so say where it landed."""
    from firmware_app.guide.site import locate_site
    from firmware_app.settings.config import load_settings
    from firmware_app.upkeep.sources import open_knowledge

    site = locate_site(load_settings(paths).site, open_knowledge(paths))
    if site.city and site.city.point:
        km = site.point.metres_to(site.city.point) / 1000
        tell(
            f"The kiosk stands {km:,.0f} km from the centre of {site.city.name}."
            f" Country: {site.country_code}. Time zone: {site.timezone.key}."
        )


def _check_country(paths: Paths, code: str) -> None:
    """The emergency number and the public holidays hang on it."""
    from firmware_app.upkeep.sources import open_knowledge

    if not open_knowledge(paths).having("code", code, "country"):
        raise typer.BadParameter(f"No country has the ISO code {code}. Britain's, for one, is GB.")


def _check_model(paths: Paths, model: str) -> None:
    from firmware_app.speech.engines import hub_folder
    from firmware_app.speech.sherpa.opening import try_model

    folder = hub_folder(paths, model)
    if folder is None:
        try_model(Path(model))
    elif not folder.exists():
        tell(f"Now run `guidepost setup`, to fetch {model}.")
