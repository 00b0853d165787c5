"""Reads a question about the directory."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import get_args

from mishu.company.people import Directory, Person
from mishu.dialogue.acts import Act
from mishu.dialogue.corrections import as_corrected, is_denied, is_excepted
from mishu.dialogue.roles.interface import MentionRole
from mishu.dialogue.skill import Claim, Fit, Turn
from mishu.dialogue.usage import WordUsage, marked_stretches
from mishu.dialogue.utterance import PHRASES as COMMON_PHRASES
from mishu.features.people.chat.departments import take_departments
from mishu.features.people.chat.state import NAME, Detail, DirectoryQuestion, DirectoryState, Relation
from mishu.language.folding import fold
from mishu.language.names import split_name
from mishu.language.phrases import Phrasebook
from mishu.language.scan import Mention, Scan, Stretch

PHRASES = Phrasebook(Path(__file__).parent / "phrases", COMMON_PHRASES)

# The wordings of the first three hold those of the others: 誰的代理人, "who reports to".
_RELATIONS: tuple[Relation, ...] = ("covered", "reports", "colleagues", "manager", "deputy")
_ASKING = (*_RELATIONS, *get_args(Detail), "members")
_INTENT = "people"

ListDepartments = Callable[[], Sequence[str]]


def understand(
    turn: Turn, state: DirectoryState, directory: Directory, departments: ListDepartments
) -> Claim[DirectoryQuestion] | None:
    is_in_focus, is_read_so = turn.focus == NAME, turn.roles.intent == _INTENT
    if turn.uploads or turn.act not in (Act.QUESTION, Act.STATEMENT):
        return None
    if is_in_focus and state.last and (picked := _picked(turn, state, directory, departments)):
        return Claim(Fit.NAMED, [_with_pick(state.last, picked, list(state.choices.values()))], intent=_INTENT)
    words = turn.utterance.scan(PHRASES)
    if is_in_focus and state.last and (meant := _other_namesake(turn, state.last, directory, departments)):
        return Claim(Fit.NAMED, [state.last.model_copy(update={"names": (tuple(meant),)})], intent=_INTENT)
    if not (is_in_focus or is_read_so or words.has("hint")):
        return None
    return _Reader(turn, words, state if is_in_focus else DirectoryState(), departments).claim()


class _Reader:
    def __init__(self, turn: Turn, words: Scan, state: DirectoryState, departments: ListDepartments) -> None:
        self.turn, self.words, self.state = turn, words, state
        self.is_asked = turn.act is Act.QUESTION or bool(words.has("looks_up"))
        self.is_follow_up = bool(state.last and (state.is_asking or words.has("follows_up") or words.has("corrects")))
        self.has_pronoun, self.has_self = bool(words.has("third_person")), bool(words.has("own"))
        self.asks_members = bool(words.has("members") or words.has("asks_who_is_outside"))
        self.asks_identity = bool(words.has("asks_identity"))
        self.number = next((match[1] for match in words.take("extension_number")), None)
        self.departments = _wanted_departments(words, departments())
        self.relations = sorted(
            (Mention(*match.span(), each) for each in _RELATIONS for match in words.take(each)),
            key=lambda mention: mention.start,
        )
        self.asks_own_detail = False
        self.details = self._details()
        self.excepted = [each for each in turn.utterance.people if is_excepted(words, each)]
        self.story: list[Stretch] = []

    def claim(self) -> Claim[DirectoryQuestion] | None:
        words, names = self.words, self._names()
        unknown = None if names or self.departments else words.has("unknown_name")
        if unknown:
            words.mark(*unknown.span())
        words.take("asks_identity")
        for cue in "members", "corrects", "courtesy", "third_person", "filler":
            words.take(cue)
        is_whole = not words.has("anything")
        *earlier, last = words.between("clause_end") or [Stretch(0, 0)]
        if earlier and not words.has("anything", *last) and self._asks_in(last):
            self.story = [Stretch(0, last.start)]
        question = self._question(names, unknown and words.words(Stretch(*unknown.span())), is_whole)
        fit = question and self._fit(question, is_whole)
        excluded = tuple(person.id for each in self.excepted for person in each.value.people)
        if not (question and fit):
            return None
        unused = self._unexplained()
        changes = {"excluded": excluded, "is_unanswerable": self._is_unanswerable(unused)}
        usage = WordUsage(marked_stretches(words), self.story, unused)
        return Claim(fit, [question.model_copy(update=changes)], usage, _INTENT)

    def _unexplained(self) -> list[Stretch]:
        """List the unknown words in the clauses that ask, which may narrow the question or be what it asks for."""
        words, plain = self.words, self.turn.utterance.scan(PHRASES)
        subjects = [each.start for each in (*self.turn.utterance.people, *self.departments)]
        clauses = plain.between("pause")
        asking = [each for each in clauses if any(plain.has(cue, *each) for cue in _ASKING)]
        asking = asking or [each for each in clauses if any(each.start <= at < each.end for at in subjects)]
        return [Stretch(*match.span()) for each in asking for match in words.find_all("unknown_words", *each)]

    def _is_unanswerable(self, unused: list[Stretch]) -> bool:
        """Whether any answer would be to another question: 佳穎的薪水, 誰沒有代理人."""
        plain = self.turn.utterance.scan(PHRASES)
        if plain.has("asks_who_not") and self.relations:
            return True
        is_bare = not (self.details or self.relations or self.asks_members or self.asks_identity or self.number)
        return is_bare and any(plain.before(each.start, "owner") for each in unused)

    def _asks_in(self, clause: Stretch) -> bool:
        plain = self.turn.utterance.scan(PHRASES)
        return self.is_asked and any(plain.has(cue, *clause) for cue in _ASKING)

    def _details(self) -> tuple[Detail, ...]:
        said: list[Mention[tuple[Detail, ...]]] = [
            Mention(*match.span(), (detail,)) for detail in get_args(Detail) for match in self.words.find_all(detail)
        ]
        said += [Mention(*match.span(), ("email", "extension")) for match in self.words.find_all("contact")]
        said += [Mention(*match.span(), ("department",)) for match in self.words.find_all("full_name")]
        wanted = [each for each in said if not is_denied(self.words, each)]
        # In 文傑的部門和主管, the department is his own.
        first = self.relations[0].start if self.relations else 0
        self.asks_own_detail = any(each.end < first and self.words.has("joins", each.end, first) for each in wanted)
        for each in said:
            self._mark_with_denial(each)
        return tuple(dict.fromkeys(detail for each in wanted for detail in each.value))

    def _mark_with_denial(self, mention: Mention[object]) -> None:
        denial = self.words.before(mention.start, "denies_next")
        self.words.mark(denial.start() if denial else mention.start, mention.end)

    def _names(self) -> tuple[tuple[str, ...], ...]:
        """Mark the people who are asked about, and return the ids that each name fits."""
        turn, words = self.turn, self.words
        standing = as_corrected(words, [each for each in turn.utterance.people if each not in self.excepted])
        if self.excepted:
            words.take("excepts")
            words.take("excepted")
        wanted = [each for each in standing if turn.roles.of(each) not in (MentionRole.DROP, MentionRole.STORY)]
        wanted = wanted or standing
        for each in turn.utterance.people:
            if each not in wanted:
                self._mark_with_denial(each)
        if self.relations and not self.turn.utterance.typed.isascii():
            # In 小明的主管是志豪嗎, the later name is a guess at the answer.
            guesses = [
                each for each in wanted if each.start > self.relations[-1].end and words.before(each.start, "is")
            ]
            earlier = [each for each in wanted if each.start < self.relations[-1].end]
            if guesses or earlier:
                words.mark_all((each.start, each.end) for each in guesses)
                wanted = earlier
        words.mark_all((each.start, each.end) for each in wanted)
        if self.relations and wanted[1:] and words.typed.isascii() and words.before(wanted[0].start, "is"):
            # In "is Tina Jay's manager", it is the first name.
            wanted = wanted[1:]
        # A time only says why they ask, except that a day of leave may have a deputy of its own.
        if not any(each.value in ("deputy", "covered") for each in self.relations):
            # 我主管明天在嗎 asks about that day, and not who the manager is.
            asides = [each for each in turn.utterance.times if not words.after(each.end, "asks_if_in")]
            words.mark_all((each.start, each.end) for each in asides)
        places = {department for each in self.departments for department in each.value}
        fitting = [[p for p in each.value.people if p.department in places] or each.value.people for each in wanted]
        return tuple(dict.fromkeys(tuple(person.id for person in people) for people in fitting))

    def _paths(self) -> tuple[tuple[Relation, ...], ...]:
        paths: list[list[Relation]] = [[]] if self.asks_own_detail else []
        for index, each in enumerate(self.relations):
            gap = self.words.folded[self.relations[index - 1].end : each.start] if index else None
            if gap == "" and each.value == paths[-1][-1] == "reports":
                # 底下帶哪些人 says it twice.
                continue
            if gap is not None and PHRASES.pattern("possessive").fullmatch(gap):
                paths[-1].append(each.value)
            elif gap is not None and PHRASES.pattern("of_whom").fullmatch(gap):
                paths[-1].insert(0, each.value)
            else:
                paths.append([each.value])
        return tuple(dict.fromkeys(map(tuple, paths)))

    def _question(
        self, names: tuple[tuple[str, ...], ...], unknown_name: str | None, is_whole: bool
    ) -> DirectoryQuestion | None:
        last, paths, details = self.state.last, self._paths(), self.details
        places = () if names else tuple(dict.fromkeys(name for each in self.departments for name in each.value))
        question = DirectoryQuestion(
            names=names, departments=places, extension=self.number, paths=paths, details=details
        )
        if question.has_subject:
            if paths or details or self.number or self.asks_identity or (places and self.asks_members):
                return question
            if last and self.is_follow_up:
                is_same_kind = bool(places) == bool(last.departments) or not last.has_subject
                return (
                    question.model_copy(update={"paths": last.paths, "details": last.details})
                    if is_same_kind
                    else question
                )
            return question if self.turn.roles.intent == _INTENT else None
        if unknown_name and (paths or details):
            return question.model_copy(update={"unknown_name": unknown_name})
        if not (paths or details):
            is_own_turn = last and self.is_follow_up and self.has_self and is_whole
            return last.model_copy(update=self._only([self.turn.person.id])) if last and is_own_turn else None
        if self.has_self:
            return question.model_copy(update=self._only([self.turn.person.id]))
        if not (is_whole or self.has_pronoun or self.is_follow_up):
            return question
        if last and self.state.answer and (self.has_pronoun or not paths):
            return question.model_copy(update=self._only(self.state.answer))
        if last and last.has_subject:
            return last.model_copy(update={"paths": paths or last.paths, "details": details})
        return (
            question if self.has_pronoun or not paths else question.model_copy(update=self._only([self.turn.person.id]))
        )

    @staticmethod
    def _only(ids: Sequence[str]) -> dict[str, object]:
        return {"names": tuple((each,) for each in ids), "departments": (), "extension": None, "unknown_name": None}

    def _fit(self, question: DirectoryQuestion, is_whole: bool) -> Fit | None:
        turn, is_read_so = self.turn, self.turn.roles.intent == _INTENT
        is_named = bool(turn.utterance.people)
        # The documents may know a department's own number, or someone from outside.
        is_for_documents = question.departments and question.details and not (question.paths or self.asks_members)
        if (is_for_documents and not self.is_follow_up) or not (question.has_subject or question.unknown_name):
            return Fit.FRAGMENT if is_read_so or (is_whole and self.has_pronoun) else None
        deputies = [each for each in self.relations if each.value == "deputy"]
        if deputies and is_named and turn.utterance.people[0].start >= deputies[0].end and not self.is_asked:
            # 那代理人換家瑋 edits a draft, also after a detour.
            return None
        if turn.focus == "leave" and ("deputy",) in question.paths:
            # Beside a draft, these are a change of its deputy or a question about it.
            is_about_draft = not (is_named and self.is_asked) or not is_whole
            if is_about_draft and not (is_read_so and is_named):
                return Fit.FALLBACK if is_whole else None
        if is_whole and (
            self.is_asked or self.is_follow_up or question.details or self.asks_members or self._is_owned()
        ):
            return Fit.NAMED
        if not is_read_so:
            return Fit.SUBJECT if self.story and (is_named or question.departments or self.has_self) else None
        return Fit.FRAGMENT if question.unknown_name else Fit.NAMED

    def _is_owned(self) -> bool:
        """Whether the message is a bare noun phrase, such as 小明的主管."""
        return bool(self.relations) and not self.words.folded[self.relations[-1].end :].strip(" .。")


def _wanted_departments(words: Scan, every: Sequence[str]) -> list[Mention[tuple[str, ...]]]:
    """Mark the departments that are named. 不在研發部 stands for all the others."""
    named = take_departments(words, every)
    cue = named and (words.before(named[0].start, "outside") or words.after(named[-1].end, "outside_it"))
    if not cue or words.has("clause_end", named[0].end, named[-1].start):
        return as_corrected(words, named)
    words.mark(*cue.span())
    left_out = {name for each in named for name in each.value}
    return [Mention(named[0].start, named[-1].end, tuple(name for name in every if name not in left_out))]


def _picked(turn: Turn, state: DirectoryState, directory: Directory, departments: ListDepartments) -> list[str]:
    """Return whom the message picks of those who share a name: by a choice, a name, a surname or a department."""
    if turn.utterance.typed in state.choices:
        return [state.choices[turn.utterance.typed]]
    candidates: list[Person] = list(filter(None, map(directory.get, state.choices.values())))
    return _pick_among(turn, turn.utterance.scan(PHRASES), candidates, departments) if candidates else []


def _other_namesake(
    turn: Turn, last: DirectoryQuestion, directory: Directory, departments: ListDepartments
) -> list[str]:
    """Return whom 不是她，財務部那個 or 另一個怡君 means, of those with the given name of the one last asked about."""
    words = turn.utterance.scan(PHRASES)
    is_correction = [cue for cue in ("not_that_one", "other_one", "corrects") if words.take(cue)]
    shown = directory.get(last.names[0][0]) if is_correction and len(last.names) == 1 else None
    if not shown:
        return []
    namesakes = directory.named({split_name(fold(shown.name))[1]})
    others = list({each.person.id: each.person for each in namesakes if each.person.id != shown.id}.values())
    if not others or any(set(others).isdisjoint(each.value.people) for each in turn.utterance.people):
        return []
    picked = _pick_among(turn, words.copy(), others, departments)
    words.take("filler")
    return picked or (
        [each.id for each in others] if "other_one" in is_correction and not words.has("word_character") else []
    )


def _pick_among(turn: Turn, words: Scan, candidates: list[Person], departments: ListDepartments) -> list[str]:
    if words.take("all_of_them"):
        picked = candidates
    else:
        places = {name for each in as_corrected(words, take_departments(words, departments())) for name in each.value}
        named = [each for each in turn.utterance.people if len(each.value.people) == 1]
        ids = {each.value.people[0].id for each in as_corrected(words, named)}
        picked = [each for each in candidates if each.id in ids or each.department in places]
        for person in () if picked else candidates:
            if (surname := split_name(fold(person.name))[0]) and (start := words.text.find(surname)) >= 0:
                picked.append(person)
                words.mark(start, start + len(surname))
    for cue in "filler", "beside_pick":
        words.take(cue)
    return [] if words.has("word_character") else [person.id for person in picked]


def _with_pick(question: DirectoryQuestion, picked: list[str], offered: list[str]) -> DirectoryQuestion:
    others = [name for name in question.names if not set(offered) <= set(name)]
    return question.model_copy(update={"names": (*((each,) for each in picked), *others)})
