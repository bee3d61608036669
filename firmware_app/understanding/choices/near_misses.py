"""While topics are on offer, a few words that make little sense were probably one of them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from rapidfuzz import fuzz

from firmware_app.language.phonemes import blurred, english_phones
from firmware_app.language.terms import Terms
from firmware_app.language.text import words
from firmware_app.messages import Act, Choice, Context, Request
from firmware_app.understanding.requests.candidates import Candidate
from firmware_app.understanding.words.utterance import Sort, Utterance

# Out of 100: where the words are not otherwise understood, and where they are.
_ALIKE, _ALIKE_BEYOND_DOUBT, _CLEAR_LEAD = 56, 82, 6
_FOR_A_WORD_OF_ITS_OWN = 25
_FAMILIAR = 0.7  # a city's prior


def misheard(
    utterance: Utterance, usual: Candidate | None, context: Context, terms: Terms, *, typed: bool
) -> Request | None:
    """What the words are clearly most like: by spelling if they were typed, and else by sound."""
    if not context.narrowing or utterance.part(0, 1).says("wh", "polar") or _names_one(utterance):
        return None
    said = [token.word for token in utterance.tokens]
    expected = [(words(text), request) for text, request in _expected(context.choices, terms)]
    uses = Counter(word for wording, _ in expected for word in wording)
    shaky, scores = _is_shaky(usual, utterance), dict[Request, float]()
    for wording, request in expected:
        if len(said) <= len(wording) + shaky:
            score = _likeness(said, wording, str if typed else _sound)
            if shaky and any(uses[word] == 1 and len(word) > 2 for word in {*said} & {*wording}):
                score += _FOR_A_WORD_OF_ITS_OWN
            scores[request] = max(scores.get(request, 0), score)
    best, second, *_ = sorted([*scores.values(), 0, 0], reverse=True)
    clear = best >= (_ALIKE if shaky else _ALIKE_BEYOND_DOUBT) and best - second >= _CLEAR_LEAD
    # "Shoe shops" sounds much like "food shops", but it is a request in its own right.
    wanted = (
        usual
        and not shaky
        and utterance.mentions(Sort.CATEGORY, Sort.CATEGORIES, Sort.ADJECTIVE, Sort.WHEN)
    )
    return max(scores, key=scores.__getitem__) if clear and not wanted else None


def _names_one(utterance: Utterance) -> bool:
    """An obscure town does not count: it is what any garbled word turns out to be."""
    if utterance.mentions(Sort.CATEGORIES):  # and "power shops" names no shop
        return False
    best = (link for name in utterance.mentions(Sort.NAME) for link in name.links[:1] if link.exact)
    return any(link.entity.kind != "city" or link.entity.prior > _FAMILIAR for link in best)


def _is_shaky(usual: Candidate | None, utterance: Utterance) -> bool:
    """Whether it was not understood, or only by a guess at a name or with a word left over."""
    if not usual or usual.request.act is Act.OTHER or usual.parse.unexplained:
        return True
    return bool(usual.parse.focus.mentions(Sort.NAME) or utterance.mentions(Sort.NAME))


def _expected(choices: Sequence[Choice], terms: Terms) -> Iterator[tuple[str, Request]]:
    yield terms.word("word", "back"), Request(act=Act.BACK)
    for number, choice in enumerate(choices, 1):
        yield choice.label, choice.request
        yield f"{terms.word('word', 'option')} {terms.word('number', str(number))}", choice.request


def _likeness(said: Sequence[str], wording: Sequence[str], form: Callable[[str], str]) -> float:
    """Of the whole, and of the words that differ: "number" does not tell "four" from "five"."""

    def ratio(ours: Sequence[str], theirs: Sequence[str]) -> float:
        return fuzz.ratio("".join(map(form, ours)), "".join(map(form, theirs)))

    differing = [w for w in said if w not in wording], [w for w in wording if w not in said]
    return (ratio(said, wording) + ratio(*differing)) / 2


def _sound(word: str) -> str:
    """Each sound and then its class, so that a near miss counts for half."""
    return "".join(phone + blurred(phone) for phone in english_phones(word))
