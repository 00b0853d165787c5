"""Reads a pasted form. Its labels say what each value is for, so the role reader is not asked."""

import re
from bisect import bisect_left
from collections import defaultdict

from mishu.company.people import Directory
from mishu.dialogue.normalize import as_typed
from mishu.dialogue.roles.message_roles import MessageRoles
from mishu.dialogue.skill import Claim, Fit, Turn
from mishu.dialogue.usage import WordUsage
from mishu.dialogue.utterance import read_utterance
from mishu.features.leave.commands import Command, SetPeriod, SetReason, Signal, Start
from mishu.features.leave.parser.deputy import read_deputy
from mishu.features.leave.parser.fields import read_type
from mishu.features.leave.parser.moves import length_of
from mishu.features.leave.parser.periods import read_period
from mishu.features.leave.parser.sentence import PHRASES, Sentence, mark_types, read_sentence
from mishu.features.leave.parser.shifts import with_shift
from mishu.features.leave.parser.types import as_miscarriage, read_case
from mishu.features.leave.plan import LeaveLength, LeavePeriod, Plan, WorkTimeCalculator
from mishu.features.leave.replan import Unclear, replan_all
from mishu.features.leave.rules import LeaveRules
from mishu.features.leave.state import LeaveState
from mishu.immutable import immutable, replace
from mishu.language.folding import fold
from mishu.language.scan import Scan, Stretch

_TIMES = ("date", "start", "end")
_FIELDS = ("type", *_TIMES, "hours", "days", "deputy", "reason", "applicant", "aside")
_LABEL_END = PHRASES.regex("after_label")
_MOST_CELLS = 40


def read_form(turn: Turn, state: LeaveState, rules: LeaveRules, directory: Directory) -> Claim[Command] | None:
    """None unless it gives a type and a date, and asks for nothing but that leave."""
    text = turn.utterance.plain.source.text
    if not (turn.utterance.plain.is_changed or "\t" in text or turn.utterance.scan(PHRASES).may_have("after_label")):
        return None
    scan = Scan.unmarked(text, PHRASES, fold(text.replace("\t", "|")))
    cells = _cells(scan)
    is_form = len(cells.keys() - {""}) > 1 or (scan.has("ticked") and cells.keys() - {""})
    if not is_form or sum(map(len, cells.values())) > _MOST_CELLS:
        return None
    return _FormReader(turn, rules, directory, scan, cells).read(afresh=bool(state.draft and not state.asking))


def _cells(scan: Scan) -> dict[str, list[Stretch]]:
    """The values by field, without the options that are not ticked. Words with no label are under ""."""
    labels: list[re.Match[str]] = []
    for line in re.finditer(".+", scan.text):
        row = scan.find_all("form_label", *line.span())
        # "Return date" is another label than "date".
        is_longer = row and row[0][0][0].isascii() and scan.before(row[0].start(), "longer_label")
        labels += row[1:] if is_longer else row
    cells: dict[str, list[Stretch]] = defaultdict(list)
    if not 0 < len(labels) <= _MOST_CELLS:
        return cells
    for opening, end in zip([None, *labels], [*(each.start() for each in labels), len(scan.text)], strict=True):
        start, field = 0, ""
        if opening:
            start = opening.end()
            field = next(name for name in _FIELDS if PHRASES.pattern(f"label_{name}", _LABEL_END).match(opening[0]))
        for cell in scan.find_all("form_cell", start, end):
            value = scan.trim(Stretch(*cell.span()), "opens_value", "closes_value")
            if not PHRASES.pattern("unticked").match(cell[0]) and value.start < value.end:
                is_own = "\n" not in scan.text[start : cell.start()]
                if not PHRASES.pattern("left_blank").fullmatch(scan.text, *value):
                    cells[field if is_own else ""].append(value)
                # A row may have several boxes ticked, but has only one written value.
                field = field if PHRASES.pattern("box").match(scan.text, cell.end()) else ""
    return cells


@immutable
class _FormReader:
    turn: Turn
    rules: LeaveRules
    directory: Directory
    scan: Scan
    cells: dict[str, list[Stretch]]

    def read(self, afresh: bool) -> Claim[Command] | None:
        others = {cell: self._sentence(self.scan.words(cell)) for cell in self.cells[""]}
        if any(each.words.has("not_only_a_form") for each in others.values()):
            return None
        # A title or a ticked box on a line of its own names the type too.
        titles = [cell for cell, each in others.items() if each.types and not _says_more(each)]
        named = self._sentence(", ".join(map(self.scan.words, self.cells["type"] or titles)))
        date, start, end = map(self._said, _TIMES)
        dates = self._sentence(f"{date} {start} ~ {end}" if end else f"{date} from {start}" if start else date)
        kind, period = read_type(named), with_shift(dates, read_period(dates, None, is_wanted=True))
        has_no_end = end and self._sentence(start).words.has("TIME") and not self._sentence(end).words.has("TIME")
        period = SetPeriod((Unclear("no-date"),)) if has_no_end else period
        is_repeated = len(self.cells["deputy"]) > 1 or len(self.cells["reason"]) > 1
        if not (kind and period) or is_repeated or _says_more(named) or (_says_more(dates) and not has_no_end):
            return None
        applicants = self._sentence(self._said("applicant")).turn.utterance.people
        if applicants and not any(each.id == self.turn.person.id for name in applicants for each in name.value.people):
            return Claim(Fit.NAMED, [Signal("for-another")])
        unused = [
            cell
            for cell, each in others.items()
            if (self.cells["type"] or cell not in titles) and _says_more(each) and not each.words.has("form_title")
        ]
        for unit in ("hours", "days"):
            said = self._said(unit)
            length = length_of(said, dates) or length_of(f"{said} {unit}", dates)
            if fitted := length and _with_length(period, length, dates.calculator):
                period = fitted
            else:
                unused += self.cells[unit]
        reason, name = self._said("reason"), self._said("deputy")
        story, cover = self._sentence(f"{named.words.typed}, {reason}"), self._sentence(f"deputy: {name}")
        kind = as_miscarriage(story, kind, None) or kind
        case = read_case(story, kind.code, is_asked=False)
        deputy = read_deputy(cover, None, self.directory) if name else None
        if cover.turn.utterance.times or any(map(cover.has_content, cover.clauses()[1:])):
            return None
        edits = [edit for edit in (kind, case, period, deputy, SetReason(reason) if reason else None) if edit]
        return Claim(Fit.NAMED, [Start(afresh), *edits], usage=self._usage(unused), intent="leave")

    def _said(self, field: str) -> str:
        return " ".join(map(self.scan.words, self.cells[field]))

    def _sentence(self, text: str) -> Sentence:
        # A space beside Chinese is a pause, which would part a date from its hour.
        text = re.sub(r"(?<=[^\x00-\x7f]) +(?![a-z])| +(?=[^\x00-\x7f])", "", text.strip())
        utterance = read_utterance(as_typed(text), self.directory)
        turn = replace(self.turn, utterance=utterance, roles=MessageRoles())
        return read_sentence(turn, *mark_types(turn, self.rules))

    def _usage(self, unused: list[Stretch]) -> WordUsage:
        places = self.turn.utterance.plain.source.places
        left = [Stretch(bisect_left(places, start), bisect_left(places, end)) for start, end in unused]
        return WordUsage([Stretch(0, len(places))], unused=[each for each in left if each.start < each.end])


def _says_more(sentence: Sentence) -> bool:
    return bool(sentence.bare.has("word_character") or sentence.bare.has("mention"))


def _with_length(period: SetPeriod, length: LeaveLength, calculator: WorkTimeCalculator) -> SetPeriod | None:
    """A length completes a start, and adds nothing to dates that agree with it. None if they disagree."""
    plans = replan_all(Plan(), period.edits, calculator)
    settled = [each for plan in plans if isinstance(each := calculator.settle(plan), LeavePeriod)]
    if len(settled) < len(plans):
        return period
    if len(plans) == 1 and not (plans[0].last_day or plans[0].ends or plans[0].length):
        return SetPeriod((*period.edits, length))
    days = (settled[-1].last_day - settled[0].first_day).days + 1
    minutes = sum(each.minutes for each in settled)
    is_agreed = minutes == length.working_minutes(calculator.office) or (
        days > 1 and length == LeaveLength(days, "day")
    )
    return period if is_agreed else None
