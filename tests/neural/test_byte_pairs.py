import pytest
from tokenizers import Tokenizer

from firmware_app.neural.byte_pairs import load_byte_pairs, write_byte_pairs

TEXTS = [
    " Where's the Jäätelöbaari, and isn't it open at 10:30?",
    "São Paulo — 12,300,000 people (2020); they've   said so…\n\nლომი 東京 snake_case £4.50 ",
    "",
]


@pytest.mark.parametrize("model", ["whisper-base", "reader"])
def test_tokens_are_those_of_the_published_tokenizer_and_decode_to_the_text(paths, tmp_path, model):
    published = paths.downloads / model / "tokenizer.json"
    write_byte_pairs(published, tmp_path / "pieces.json")
    pairs = load_byte_pairs(tmp_path / "pieces.json")
    tokenizer = Tokenizer.from_file(str(published)).compile()
    for text in TEXTS:
        assert pairs.encode(text) == list(tokenizer.encode(text, add_special_tokens=False).ids)
        assert pairs.decode(pairs.encode(text)) == text
