"""The tokens of the MiniLM models, which the embedder and the reranker share."""

from functools import cache
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer

from firmware_app.messages import DamagedAssetError


@cache
def load_word_pieces(path: Path) -> Any:
    try:
        return Tokenizer.from_file(str(path)).compile()
    except (OSError, ValueError) as error:
        raise DamagedAssetError(path) from error
