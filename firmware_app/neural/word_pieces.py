"""The tokens of the MiniLM models."""

from pathlib import Path
from typing import Any

from tokenizers import Tokenizer

from firmware_app.messages import DamagedAssetError


def load_word_pieces(path: Path) -> Any:
    try:
        return Tokenizer.from_file(str(path)).compile()
    except (OSError, ValueError) as error:
        raise DamagedAssetError(path) from error
