"""Words as sounds, by way of espeak-ng."""

import re
import threading
import unicodedata
from functools import cache, lru_cache

from anyascii import anyascii

# One letter for each sound that an English ear tells apart, with the IPA signs that it covers.
_SIGNS = {
    "a": "aɑɶ", "A": "æ", "e": "eɛ", "i": "iɨ", "I": "ɪᵻ", "o": "oɔɒ", "u": "uʊʉɯyʏ",
    "@": "əɐʌɜɘɤøœɵ", "p": "p", "b": "bβɓ", "t": "tʈʔ", "d": "dɖɗ", "k": "kqc", "g": "ɡgɣɟɢ",
    "f": "fɸ", "v": "vʋ", "T": "θ", "D": "ð", "s": "s", "z": "z", "S": "ʃʂɕ", "Z": "ʒʐʑ",
    "h": "hxχçħɦ", "m": "mɱ", "n": "nɳɲɴ", "N": "ŋ", "l": "lɫɭʎɬ", "r": "rɹɻʁʀɽɾ", "w": "wʍɥ",
    "j": "jʝ", "C": "ʧ", "J": "ʤ", "E": "Ⓔ", "Y": "Ⓨ", "O": "Ⓞ", "W": "Ⓦ",
}  # fmt: skip
PHONES = "".join(_SIGNS)
VOWELS = "aAeiIou@EYOW"

_LETTERS = {sign: letter for letter, signs in _SIGNS.items() for sign in signs}
_JOINED = {
    "tʃ": "ʧ", "tɕ": "ʧ", "dʒ": "ʤ", "dʑ": "ʤ", "eɪ": "Ⓔ", "ei": "Ⓔ", "aɪ": "Ⓨ", "ai": "Ⓨ",
    "oʊ": "Ⓞ", "ou": "Ⓞ", "aʊ": "Ⓦ", "au": "Ⓦ", "ɚ": "ər", "ɜː": "ər", "\u0303": "n",
}  # fmt: skip
_JOINED_SIGNS = re.compile("|".join(_JOINED))
_LANGUAGE_SWITCH = re.compile(r"\([^)]*\)")
_DOUBLED = re.compile(r"(.)\1+")
_ENGLISH = "en-us"
_VOICES = {"no": "nb", "zh": "cmn-latn-pinyin"}

ESPEAK_LOCK = threading.Lock()
"""espeak-ng has one current voice for the whole process."""


def english_phones(text: str) -> str:
    """The text as an English speaker would read it, word by word, in the letters of `PHONES`."""
    return join_phones(*map(_english_word, anyascii(text).replace("-", " ").split()))


def pronunciations(name: str, language: str) -> list[str]:
    """The English reading of a name, then any that differ: the native one, and letter by letter."""
    found = [english_phones(name)]
    if language and language != "en":
        found.append(_phones(name, _VOICES.get(language, language)))
    if any(word.isupper() and len(word) > 1 for word in name.split()):
        found.append(english_phones(name.lower()))
        found.append(english_phones(re.sub(r"\b[A-Z]{2,5}\b", _spell_out, name)))
    return [phones for phones in dict.fromkeys(found) if phones]


def join_phones(*parts: str) -> str:
    """Runs words together. A doubled sound is heard as one."""
    return _DOUBLED.sub(r"\1", "".join(parts))


def _spell_out(acronym: re.Match[str]) -> str:
    return " ".join(f"{letter}." for letter in acronym[0])


@lru_cache(maxsize=20_000)
def _english_word(word: str) -> str:
    return _phones(word, _ENGLISH)


def _phones(text: str, voice: str) -> str:
    """Empty if espeak-ng has no such voice."""
    from piper import espeakbridge

    with ESPEAK_LOCK:
        _start_espeak()
        try:
            espeakbridge.set_voice(voice)
        except RuntimeError:
            return ""
        clauses = espeakbridge.get_phonemes(text.replace("\0", " "))
    ipa = _LANGUAGE_SWITCH.sub("", "".join(clause for clause, _, _ in clauses))
    if voice == _ENGLISH:
        ipa = ipa.replace("ɾ", "t")  # the American flap
    ipa = unicodedata.normalize("NFD", ipa.replace("ç", "h"))
    ipa = _JOINED_SIGNS.sub(lambda signs: _JOINED[signs[0]], ipa)
    return join_phones(*(_LETTERS.get(sign, "") for sign in ipa))


@cache
def _start_espeak() -> None:
    from piper.phonemize_espeak import EspeakPhonemizer

    EspeakPhonemizer()
