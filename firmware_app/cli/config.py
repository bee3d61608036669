"""`guidepost config`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from firmware_app.cli.output import JsonFlag, print_json
from firmware_app.cli.wake import checked_phrase
from firmware_app.messages import GuidepostError
from firmware_app.settings.paths import Paths
from firmware_app.settings.values import WHISPER_SIZES

app = typer.Typer(
    help="Show and change settings.",
    epilog="Example: guidepost config set site.location 43.7396,7.4250",
    no_args_is_help=True,
)

Key = Annotated[str, typer.Argument(help="A dotted name, as `config show` lists them.")]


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
        print("\n".join(f"{key} = {text}" for key, text in texts.items()))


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
def set_(key: Key, value: str) -> None:
    """Change one setting.

    Example: guidepost config set site.location -33.8568,151.2153
    """
    from firmware_app.settings.config import parse_setting, save_setting

    paths, value = Paths.resolve(), value.strip()
    if key == "speech.model" and value and value not in WHISPER_SIZES and Path(value).is_dir():
        value = str(Path(value).resolve())
    try:
        parse_setting(key, value)
    except GuidepostError as error:
        raise typer.BadParameter(str(error)) from None
    if key == "wake.phrase" and value:
        checked_phrase(value)
    elif key == "speech.model" and value not in WHISPER_SIZES:
        _check_model(paths, value)
    save_setting(paths, key, value)
    if key in ("site.location", "site.timezone") and paths.world_database.exists():
        from firmware_app.cli.kb import warn_if_far_away

        warn_if_far_away(paths)


def _check_model(paths: Paths, model: str) -> None:
    from firmware_app.speech.engines import hub_folder
    from firmware_app.speech.sherpa.opening import try_model

    folder = hub_folder(paths, model)
    if folder is None:
        try_model(Path(model))
    elif not folder.exists():
        print(f"Now run `guidepost setup`, to fetch {model}.", file=sys.stderr)
