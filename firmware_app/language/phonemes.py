"""Words as sounds, by way of espeak-ng."""
# ruff: noqa: RUF001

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
_DOUBLED = re.compile(r"(.)(?=\1)")
_ENGLISH = "en-us"
_VOICES = {"no": "nb"}
_LATIN_SCRIPT = (
    "af az bs ca cs cy da de es et eu fi fr ga hr ht hu id is it lb lt lv mi ms mt nb nl no "
    "pl pt ro sk sl sq sr sv sw tk tr uz vi"
)
_ROMANISED = "sw"  # Swahili has English consonants and Italian vowels, as most romanisations do
_PINYIN = {"zh": "j", "x": "sh", "q": "ch", "c": "ts"}
_ABBREVIATIONS = {"mt": "mount", "ft": "fort", "oz": "ounce"}

_ALIKE = ("aA@", "eEiIjY", "ouOWw", "pb", "td", "kg", "fv", "TDsz", "SZCJ", "nN")
_BLUR = str.maketrans({phone: group[0] for group in _ALIKE for phone in group})
_ONE_VOWEL = str.maketrans("eo", "aa", "h")

ESPEAK_LOCK = threading.Lock()
"""espeak-ng has one current voice for the whole process."""


def english_phones(text: str) -> str:
    """The text as an English speaker would read it, word by word, in the letters of `PHONES`."""
    return join_phones(*map(_english_word, anyascii(text).replace("-", " ").split()))


def pronunciations(name: str, language: str) -> list[str]:
    """The English reading of a name, then any that differ: the native one, and letter by letter."""
    found = [english_phones(name)]
    if language and language != "en":
        found.append(_native_phones(name, language))
    if any(word.isupper() and len(word) > 1 for word in name.split()):
        found.append(english_phones(name.lower()))
        found.append(english_phones(re.sub(r"\b[A-Z]{2,5}\b", _spell_out, name)))
    return [phones for phones in dict.fromkeys(found) if phones]


def join_phones(*parts: str) -> str:
    """Runs words together. A doubled sound is heard as one."""
    return _DOUBLED.sub("", "".join(parts))


def blurred(phones: str) -> str:
    """With the sounds that are easily mistaken for each other merged."""
    return join_phones(phones.translate(_BLUR))


def skeleton(phones: str) -> str:
    """Blurred further, so that all vowels are one."""
    return join_phones(phones.translate(_BLUR).translate(_ONE_VOWEL))


def _native_phones(name: str, language: str) -> str:
    if language in _LATIN_SCRIPT.split():
        return _phones(name, _VOICES.get(language, language))
    romanised = anyascii(name).lower()
    if language == "zh":
        romanised = re.sub("zh|x|q|c(?!h)", lambda letters: _PINYIN[letters[0]], romanised)
    return _phones(romanised, _ROMANISED)


def _spell_out(acronym: re.Match[str]) -> str:
    return " ".join(f"{letter}." for letter in acronym[0])


@lru_cache(maxsize=20_000)
def _english_word(word: str) -> str:
    return _phones(_ABBREVIATIONS.get(word.lower().rstrip("."), word), _ENGLISH)


def _phones(text: str, voice: str) -> str:
    """Empty if espeak-ng has no such voice."""
    from piper import espeakbridge

    with ESPEAK_LOCK:
        _start_espeak()
        try:
            select_voice(voice)
        except RuntimeError:
            return ""
        clauses = espeakbridge.get_phonemes(text.replace("\0", " "))
    ipa = _LANGUAGE_SWITCH.sub("", "".join(clause for clause, _, _ in clauses))
    if voice == _ENGLISH:
        ipa = ipa.replace("ɾ", "t")  # the American flap
    ipa = unicodedata.normalize("NFD", ipa.replace("ç", "h"))
    ipa = _JOINED_SIGNS.sub(lambda signs: _JOINED[signs[0]], ipa)
    return join_phones(*(_LETTERS.get(sign, "") for sign in ipa))


@lru_cache(maxsize=1)
def select_voice(voice: str) -> None:
    """Only when it changes, as each change leaks memory. Whoever else changes it clears this."""
    from piper import espeakbridge

    select_voice.cache_clear()  # a voice that fails to load leaves none that is known
    espeakbridge.set_voice(voice)


@cache
def _start_espeak() -> None:
    from piper.phonemize_espeak import EspeakPhonemizer

    EspeakPhonemizer()
