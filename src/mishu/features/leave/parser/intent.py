"""Decides whether a message is about leave, and what it wants."""

from typing import get_args

from mishu.company.people import Directory
from mishu.dialogue.acts import Act
from mishu.dialogue.roles.interface import MentionRole as Role
from mishu.dialogue.roles.message_roles import Located
from mishu.dialogue.skill import Claim, Fit, Turn
from mishu.features.leave.commands import Amend, Command, Keep, KeptPart, Show, Signal, Which
from mishu.features.leave.parser.changes import ChangeReader, Submitted
from mishu.features.leave.parser.enquiries import read_enquiry, read_which, spares_a_part
from mishu.features.leave.parser.fields import read_fields
from mishu.features.leave.parser.forms import read_form
from mishu.features.leave.parser.roles import UNWANTED, with_times_by_role
from mishu.features.leave.parser.sentence import PHRASES, mark_types, read_sentence
from mishu.features.leave.parser.usage import with_enquiry_usage, with_nothing_applied, with_usage
from mishu.features.leave.rules import LeaveRules
from mishu.features.leave.state import LeaveState
from mishu.language.scan import Mention, Scan

NAME = "leave"
_CUES = ("hint", "asks_leave", "request_number", "files_again", "withdraw_verb")
_SUBJECT_BYTES = 12  # four Chinese characters, or two or three English words


def understand(
    turn: Turn, state: LeaveState, rules: LeaveRules, directory: Directory, has_proof: bool, submitted: Submitted
) -> Claim[Command] | None:
    if claim := _plain_act(turn, state) or read_form(turn, state, rules, directory):
        return claim
    turn = with_times_by_role(turn)
    words, types = mark_types(turn, rules)
    if state.draft and not (has_proof or state.side_action) and (kept := _giving_up_an_edit(turn, words, types)):
        return kept
    sentence, as_read = read_sentence(turn, words, types), words.text
    if not has_proof and (claim := ChangeReader(sentence, state, directory, submitted).read()):
        return claim
    if not (has_proof and state.draft) and (claim := read_enquiry(turn, state, words, types)):
        return with_enquiry_usage(claim, words)
    asked = words.copy()
    if state.draft:
        _drop_deputys_absence(words)
    is_statement = _drop_questions(words, turn.act is Act.QUESTION)
    claim = _calling_off(turn, state, words)
    if is_statement and not claim:
        sentence = sentence if words.text == as_read else read_sentence(turn, words, types)
        claim = with_usage(read_fields(sentence, state, directory), sentence)
    if has_proof:
        return _with_proof(claim, state, read_which(turn, asked, types), words)
    if turn.uploads and state.draft and turn.focus == NAME and not claim:
        # The draft is shown again, with a warning that the file can't join it.
        return Claim(Fit.FOLLOW_UP, [Signal("again")])
    is_discarded = turn.roles.intent == "discard" and turn.act is Act.STATEMENT and not words.has("puts_off")
    if is_discarded and state.draft and turn.focus == NAME and not claim:
        return Claim(Fit.SUBJECT, [Signal("cancel")])
    return claim or with_nothing_applied(_about_the_draft(turn, state, asked), turn)


def has_cue(turn: Turn, rules: LeaveRules) -> bool:
    """Without a word about leave, only a follow-up can be for it, and a search is none."""
    words = turn.utterance.scan(PHRASES)
    if turn.focus == NAME and not words.has("searches"):
        return True
    return words.has_any(*_CUES) or bool(rules.vocabulary.find_all(words))


def _plain_act(turn: Turn, state: LeaveState) -> Claim[Command] | None:
    is_open = state.draft is not None or state.side_action is not None or bool(state.revisions)
    if turn.act is Act.YES and is_open:
        return Claim(Fit.FOLLOW_UP, [Signal("again")])
    if turn.act is Act.CANCEL and is_open:
        # During a search, 算了 is about the search.
        is_aside = turn.focus not in (None, NAME) and not turn.utterance.scan(PHRASES).has("firm_cancel")
        return Claim(Fit.FALLBACK, [Signal("hold")]) if is_aside else Claim(Fit.FOLLOW_UP, [Signal("cancel")])
    if turn.act is Act.UNDO and (state.earlier or state.side_action):
        return Claim(Fit.FOLLOW_UP, [Signal("undo")])
    if is_open and turn.focus == NAME and _goes_to_ask_someone(turn):
        return Claim(Fit.REQUEST, [Signal("hold")])
    return None


def _giving_up_an_edit(turn: Turn, words: Scan, types: list[Mention[str]]) -> Claim[Command] | None:
    """A value that is to stay, as in 還是週二好了, is read as an edit."""
    named: list[Located] = [
        *(m for m in turn.utterance.mentions if not PHRASES.pattern("that_day").match(words.folded, m.start)),
        *types,
    ]
    if turn.roles.intent != "keep" or turn.focus != NAME or any(turn.roles.of(each) not in UNWANTED for each in named):
        return None
    if words.has("sends"):
        return None
    part = next((part for part in get_args(KeptPart) if words.has(f"names_{part}")), None)
    return Claim(Fit.SUBJECT, [Keep(part, bool(words.has("takes_back") or not words.has("is_content")))])


def _goes_to_ask_someone(turn: Turn) -> bool:
    """With its padding, since 我問一下 also opens a question to Mishu. A change beside it is still a change."""
    words = turn.utterance.scan(PHRASES)
    if words.has_any("TIME", "LENGTH", "change", "question", "calls_off", "searches"):
        return False
    return bool(Scan.unmarked(turn.utterance.plain.source[0], PHRASES).has("consults"))


def _drop_deputys_absence(words: Scan) -> None:
    """她那天也請假，換成小明 explains a change of deputy, and its date is not the draft's."""
    aside = words.has("anothers_leave")
    if not aside:
        return
    pause = words.has("pause", aside.end())
    if pause and words.has("PERSON", pause.end()) and not words.has("anothers_leave", pause.end()):
        words.mark(aside.start(), pause.start())
    elif words.has("change"):
        words.mark(*aside.span())


def _drop_questions(words: Scan, asks: bool) -> bool:
    """Blank the clauses that ask or suppose. False if what is left could be only the topic of the question."""
    dropped = asks_of_rules = False
    for clause in words.between("pause"):
        end = clause.end + (words.text[clause.end : clause.end + 1] == "?")
        is_question = words.has("question", clause.start, end)
        words_on_rules = words.has("about_rules", *clause)
        is_about_rules = words_on_rules or words.has("asks_what", *clause) or words.has("asks_if_counted", *clause)
        if is_question and not is_about_rules and words.has("polite_request", clause.start, end):
            continue
        if words.has("proposal", clause.start, end):
            continue
        if (
            is_question
            or (asks and words.has("supposing", *clause))
            or (words.has("names_the_rules", *clause) and not words.has("TIME"))
        ):
            words.mark(*clause)
            dropped, asks_of_rules = True, asks_of_rules or bool(words_on_rules)
    if asks_of_rules and not words.has_any("TIME", "wants", "change", "calls_off", "PERSON"):
        # In 連休五天，要多早申請 the length is part of the question.
        return False
    return not dropped or bool(words.has("stands_without_question"))


def _calling_off(turn: Turn, state: LeaveState, words: Scan) -> Claim[Command] | None:
    keeps_request = state.side_action and words.has("keep_request")
    is_edit = state.draft and turn.roles.intent == "edit" and words.has("mention")
    if is_edit or not (keeps_request or words.has("calls_off")):
        return None
    roles = {turn.roles.of(time) for time in turn.utterance.times}
    if Role.BACK in roles or turn.roles.intent == "balance":
        # In 三點會回來，後面不用請 the leave only ends earlier.
        return None
    wanted = [time for time in turn.utterance.times if turn.roles.of(time) is Role.WANT and turn.roles.intent == NAME]
    if keeps_request:
        return Claim(Fit.SUBJECT, [Signal("cancel")])
    for match in words.find_all("calls_off"):
        if words.before(match.start(), "dont") or words.has("asks_anew", match.end()):
            continue
        if state.draft:
            return None if spares_a_part(words, state.draft) else Claim(Fit.SUBJECT, [Signal("cancel")])
        day = words.before(match.start(), "TIME")
        is_asked_for = any(words.has("pause", time.end, match.start()) for time in wanted[:1])
        if is_asked_for or (day and words.has("asks_leave", 0, day.start())):
            # 7號到11號休年假，10號不休 gives up only a part of the request that it follows.
            continue
        if state.just_submitted and not words.has("TIME"):
            return Claim(Fit.SUBJECT, [Amend("withdraw", Which(latest=True))])
        return Claim(Fit.FALLBACK, [Signal("hold")])
    return None


def _with_proof(claim: Claim[Command] | None, state: LeaveState, which: Which, words: Scan) -> Claim[Command]:
    if state.draft:
        return Claim(Fit.SUBJECT, claim.commands if claim and not isinstance(claim.commands[0], Signal) else [])
    if (
        claim
        and (words.has("asks_leave") or not words.has("names_proof"))
        and not isinstance(claim.commands[0], Signal)
    ):
        return claim
    return Claim(Fit.FOLLOW_UP, [Amend("attach", which)])


def _has_own_subject(words: Scan) -> bool:
    """到幾點 asks about the draft, and 員工餐廳開到幾點 does not."""
    rest = words.copy()
    rest.take("fits_any_subject")
    rest.take("filler")
    if rest.has("opens_with_subject") and not (rest.has("draft_word") or words.has("names_field")):
        return True
    rest = words.copy()
    rest.take("only_asks")
    if rest.has("draft_word") or rest.has("names_field"):
        return False
    for cue in "question", "filler", "self":
        rest.take(cue)
    return sum(len(letter[0].encode()) for letter in rest.find_all("word_character")) >= _SUBJECT_BYTES


def _about_the_draft(turn: Turn, state: LeaveState, words: Scan) -> Claim[Command] | None:
    if not state.draft and not state.side_action:
        is_asking_after = state.just_submitted and turn.focus == NAME and turn.act is Act.QUESTION
        return (
            Claim(Fit.FALLBACK, [Show("requests", Which())]) if is_asking_after and words.has("asks_if_sent") else None
        )
    if turn.act is Act.QUESTION:
        is_about_it = words.has("names_draft") or (
            turn.focus == NAME
            and words.has("draft_word")
            and not words.has("asks_of_a_type")
            and not _has_own_subject(words)
        )
        return Claim(Fit.FALLBACK, [Signal("about-draft")]) if is_about_it and not words.has("about_rules") else None
    if words.has("urges_sending") and not words.has("holds_back"):
        # More than a plain yes, so it submits nothing.
        return Claim(Fit.FRAGMENT, [Signal("again")])
    if turn.act is Act.STATEMENT and turn.focus == NAME:
        if state.asking:
            return Claim(Fit.FALLBACK, [Signal("again")])
        if words.has("hesitation") or words.has("draft_word"):
            return Claim(Fit.FALLBACK, [Signal("hold")])
    return None
