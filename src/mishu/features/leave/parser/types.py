"""Reads what the words for leave types don't settle: names that the rules lack, and the case that sets a limit."""

import re
from typing import get_args

from mishu.features.leave.commands import SetCase, SetType
from mishu.features.leave.parser.sentence import Sentence
from mishu.features.leave.state import Draft
from mishu.features.leave.terms import LeaveCase, Relative
from mishu.when.numerals import chinese_number

_WEEKS_IN_A_MONTH = 4
"""A month of pregnancy is 28 days."""
_OF_A_SPOUSE: dict[Relative, Relative] = {"parent": "parent_in_law", "grandparent": "grandparent_in_law"}


def read_unknown_type(sentence: Sentence) -> SetType | None:
    """請生日假 and 無薪事假 name a type that the rules lack. The name is then marked as a type."""
    words = sentence.words
    for match in words.find_all("unknown_type"):
        start, end = match.start(match.lastindex or 0), match.end()
        qualifier_end = match.end(match.lastindex or 0)
        if sentence.bare.has("word_character", qualifier_end - 1, qualifier_end):
            for scan in words, sentence.rest, sentence.bare:
                scan.mark(start, end, "TYPE")
            for scan in sentence.rest, sentence.bare:
                scan.mark(match.start(), start, "VERB")
            return SetType(None, unknown=words.typed[start:end])
    return None


def as_miscarriage(sentence: Sentence, kind: SetType | None, draft: Draft | None) -> SetType | None:
    """The statutes call leave after a miscarriage 產假 too, but it is far shorter."""
    code = kind.code if kind else draft.type if draft else None
    if not sentence.words.has("miscarried") or (kind and code is None):
        return kind
    is_own = code == "maternity" or (code is None and not sentence.rest.has("someone_else"))
    return SetType("miscarriage") if is_own else kind


def read_case(sentence: Sentence, code: str | None, is_asked: bool) -> SetCase | None:
    """Who has died, or how long the pregnancy was. Call it before the period is read, which takes every length."""
    words = sentence.words
    if code == "miscarriage":
        is_answer = is_asked and not (sentence.rest.has("VERB") or sentence.rest.has("EDIT"))
        cues = ["pregnant_for", *["weeks_or_months"] * is_answer]
        match = next(filter(None, (words.has_as_folded(cue) for cue in cues)), None)
        if match is None or (months := _months(sentence, match)) is None:
            return None
        for scan in words, sentence.rest, sentence.bare:
            scan.mark(*match.span())
        return SetCase(LeaveCase(months_pregnant=months))
    is_told = is_asked or sentence.types or words.has("died") or words.has("correction")
    relative = _relative(sentence) if is_told and (code == "bereavement" or words.has("died")) else None
    return SetCase(LeaveCase(relative=relative)) if relative else None


def _months(sentence: Sentence, match: re.Match[str]) -> float | None:
    def find(cue: str) -> re.Match[str] | None:
        return sentence.words.phrases.pattern(cue).search(match[0])

    numeral = find("numeral")
    amount = numeral and (float(numeral[0]) if numeral[0].isascii() else chinese_number(numeral[0]))
    if not amount:
        return None
    months = amount if find("month_word") else amount / _WEEKS_IN_A_MONTH
    return months - 0.1 if find("short_of") else months


def _relative(sentence: Sentence) -> Relative | None:
    """The one relative who is named. With several, or somebody else's, it is better to ask."""
    words = sentence.words
    kinds: tuple[Relative, ...] = get_args(Relative)
    found = [(match, kind) for kind in kinds for match in words.find_all(f"is_{kind}")]
    named: list[tuple[int, int, Relative]] = []
    for match, kind in sorted(found, key=lambda pair: (pair[0].start(), -pair[0].end())):
        start, end = match.span()
        if named and start < named[-1][1]:
            continue
        if named and words.phrases.pattern("possessive").fullmatch(words.text, named[-1][1], start):
            if named.pop()[2] != "spouse" or kind not in _OF_A_SPOUSE:
                return None
            named.append((start, end, _OF_A_SPOUSE[kind]))
        elif words.before(start, "not_ones_own") or words.before(start, "accompanies"):
            return None
        else:
            named.append((start, end, kind))
    relatives = {kind for _, _, kind in named}
    is_owner = named and words.after(named[-1][1], "owns_another")
    return relatives.pop() if len(relatives) == 1 and not is_owner else None
