"""How far to believe each reading of a question, given the sense that it makes."""

from collections.abc import Sequence
from dataclasses import dataclass

from firmware_app.messages import Choice, Reading, Request
from firmware_app.messages.findings import Findings

_FOR_NONSENSE, _FOR_PLAIN_SENSE = 0.15, 5.0
_FAMILIAR = 0.6  # a city's prior; an obscure one is what an unknown name is misheard as


@dataclass(frozen=True)
class Interpretation:
    """One reading of a question, and where it led."""

    reading: Reading
    request: Request
    findings: Findings
    confidence: float  # that the reading was understood
    makes_sense: bool = True  # it asks something, and of the right kind of thing
    offer: Choice | None = None  # what may help, if the findings do not


def beliefs(interpretations: Sequence[Interpretation]) -> list[float]:
    """Each reading's probability, once what it leads to is counted in."""
    heard = [each.reading.probability for each in interpretations]
    weighed = [
        probability * _odds_from_meaning(each, is_rival=rank > 0)
        for rank, (each, probability) in enumerate(zip(interpretations, heard, strict=True))
    ]
    none_of_these = max(0, 1 - sum(heard))
    return [each / (sum(weighed) + none_of_these) for each in weighed]


def _odds_from_meaning(found: Interpretation, *, is_rival: bool) -> float:
    """Misheard words seldom make a whole question about a familiar place by chance."""
    if not found.makes_sense:  # "the capital of" a cafe
        return _FOR_NONSENSE if is_rival else 1
    findings = found.findings
    familiar = all(each.kind != "city" or each.prior >= _FAMILIAR for each in findings.subjects)
    return _FOR_PLAIN_SENSE if found.reading.verbatim and familiar and not findings.has_gaps else 1
