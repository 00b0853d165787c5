"""Reads who is to cover."""

from mishu.company.people import Directory, Person, name_key
from mishu.dialogue.acts import Act
from mishu.dialogue.near_misses import near_miss
from mishu.dialogue.roles.interface import MentionRole as Role
from mishu.dialogue.utterance import NamedPeople
from mishu.features.leave.commands import SetDeputy
from mishu.features.leave.parser.roles import leans, wanted
from mishu.features.leave.parser.sentence import Sentence
from mishu.features.leave.state import Draft
from mishu.immutable import replace
from mishu.language.folding import search_key
from mishu.language.names import split_name
from mishu.language.scan import Mention, Stretch

_DEPARTMENTS = ("hr", "finance", "engineering", "marketing", "sales", "legal", "admin")


def read_deputy(sentence: Sentence, draft: Draft | None, directory: Directory) -> SetDeputy | None:
    words, bare, roles = sentence.words, sentence.bare, sentence.turn.roles
    if refusal := words.has("no_deputy"):
        sentence.use(*refusal.span())
        return SetDeputy(role="none")
    if not (bare.has("DEPUTY") or sentence.turn.utterance.people or roles.is_read):
        return None
    cues = [Stretch(*match.span()) for match in bare.find_all("DEPUTY")]
    if draft and cues and (stays := words.after(cues[-1].end, "stays")) and not words.has("PERSON", cues[-1].start):
        sentence.use(cues[-1].start, stays.end())
        return None
    places = [_place_of_name(sentence, cue) for cue in cues]
    people = [person for person in sentence.turn.utterance.people if bare.is_marked(person, "PERSON")]
    named = [
        person
        for person in people
        if roles.of(person) in (Role.DEPUTY, Role.EITHER)
        or _is_seen_in_part(sentence, person)
        or any(_is_placed(sentence, person, place) for place in places)
        or (roles.of(person) not in (Role.STORY, Role.OTHER) and _stands_alone(sentence, person, draft))
    ]
    if any(roles.of(person) is Role.DEPUTY for person in named):
        # Whoever can't do it is told of, and not meant.
        named = [person for person in people if person in named or leans(sentence, person, Role.DROP)]
    strangers = [] if named or places else [name for name in roles.found(Role.DEPUTY) if sentence.has_content(name)]
    wish: SetDeputy | None
    if named:
        wish = _from_names(sentence, named, draft, directory)
    else:
        places = places or strangers
        wish = _from_words(sentence, places[-1], draft, directory) if places else None
    for stretch in cues + ([] if named else places[-1:]):
        sentence.use(*stretch)
    return wish


def read_deputy_answer(sentence: Sentence, draft: Draft, directory: Directory) -> SetDeputy | None:
    """A reply to "who is your deputy?" that names nobody in the directory."""
    if sentence.turn.act is not Act.STATEMENT:
        return None
    whole = Stretch(0, len(sentence.words.text))
    wish = _from_words(sentence, whole, draft, directory)
    is_name = sentence.words.phrases.pattern("could_be_name").fullmatch(search_key(wish.typed))
    return wish if wish.candidates or wish.role or (is_name and not sentence.words.has("hesitation")) else None


def _place_of_name(sentence: Sentence, cue: Stretch) -> Stretch:
    """After the cue (代理人是…) or before it (由…代理), as far as the clause or the next field."""
    bare = sentence.bare
    following, leading = bare.after(cue.end, "name_after_cue"), bare.before(cue.start, "name_before_cue")
    after = Stretch(cue.end, following.end() if following else cue.end)
    before = Stretch(leading.start() if leading else cue.start, cue.start)
    if bare.before(cue.start, "person_nearby") and not bare.after(cue.end, "person_next"):
        return before
    is_verb = sentence.words.after(cue.start, "covers") and not bare.has("PERSON", *after)
    is_said_before = sentence.has_content(before) or sentence.words.has("deputy_role", *before)
    is_said_after = bare.has("anything", *after) or sentence.words.has("deputy_role", *after)
    return before if is_said_before and (is_verb or not is_said_after) else after


def _is_placed(sentence: Sentence, person: Mention[NamedPeople], place: Stretch) -> bool:
    """In "deputy Wayne and cc Tina" only the first name is the cue's."""
    is_another = sentence.turn.roles.of(person) is Role.OTHER and sentence.bare.has("PERSON", place.start, person.start)
    return place.start <= person.start < place.end and not is_another


def _is_seen_in_part(sentence: Sentence, person: Mention[NamedPeople]) -> bool:
    """The reader may take only a piece of an English name for the deputy. The directory knows the whole of it."""
    if not (sentence.words.typed[person.start : person.end].isascii() and leans(sentence, person, Role.DEPUTY)):
        return False
    first, last = (sentence.turn.roles.sees_any(Stretch(at, at + 1)) for at in (person.start, person.end - 1))
    return first != last


def _stands_alone(sentence: Sentence, person: Mention[NamedPeople], draft: Draft | None) -> bool:
    """A name with no story around it can only be the deputy."""
    clause = sentence.clause_at(person.start)
    if sentence.words.before(person.start, "together_with"):
        return False
    is_awaited = draft is not None and draft.deputy_doubt is not None
    is_change = sentence.bare.before(person.start, "change_of_person") and draft is not None
    return bool(is_awaited or is_change or not sentence.has_content(clause))


def _from_names(
    sentence: Sentence, named: list[Mention[NamedPeople]], draft: Draft | None, directory: Directory
) -> SetDeputy:
    words = sentence.words
    meant = wanted(sentence, named)
    meant = [person for person in meant if sentence.turn.roles.of(person) is Role.DEPUTY] or meant
    last = (meant or named)[-1]
    clause = sentence.clause_at(last.start)
    groups = [person.value.people for person in meant]
    agreed = [p for p in (groups[0] if groups else ()) if all(p in group for group in groups)]
    candidates = tuple(agreed or dict.fromkeys(person for group in groups for person in group))
    other_name = near_miss(sentence.bare, last)
    typed = other_name or Stretch(last.start, last.end)
    if len(candidates) > 1:
        hint = " ".join(
            words.folded[slice(*m.span())] for m in sentence.words.find_all("run", *_around(sentence, clause))
        )
        candidates = _narrow(sentence, candidates, hint, by_surname=False) or candidates
    for person in named:
        is_labelled = sentence.bare.has("DEPUTY", *sentence.clause_at(person.start))
        if not is_labelled and leans(sentence, person, Role.DEPUTY, Role.DROP):
            sentence.use_phrase(person)
        lead = words.before(person.start, "leads_to_name")
        sentence.use(lead.start() if lead else person.start, person.end)
    sentence.use(*typed)
    if not meant:
        doubt = draft.deputy_doubt if draft else None
        denied = [person for mention in named for person in mention.value.people]
        others = tuple(person for person in _offered(draft, directory) if person not in denied)
        return SetDeputy(others, doubt.typed) if doubt and others else SetDeputy()
    return SetDeputy(candidates, words.words(typed), near_miss=bool(other_name))


def _around(sentence: Sentence, clause: Stretch) -> Stretch:
    """The clause with its neighbours, where a department may be named: 怡君，財務部那個."""
    clauses = sentence.clauses()
    index = clauses.index(clause) if clause in clauses else 0
    near = clauses[max(index - 1, 0) : index + 2] or [clause]
    return Stretch(near[0].start, near[-1].end)


def _from_words(sentence: Sentence, place: Stretch, draft: Draft | None, directory: Directory) -> SetDeputy:
    words = sentence.words
    doubt = draft.deputy_doubt if draft else None
    name = words.trim(place, "opens_name", "closes_name")
    if fitting := _hinted_at(sentence, _offered(draft, directory), place):
        return SetDeputy(fitting, doubt.typed if doubt else "")
    for role in ("manager", "usual", "applicant"):
        if words.has(f"is_{role}", *place):
            return replace(SetDeputy(), role=role)
    return SetDeputy(typed=words.words(name))


def _offered(draft: Draft | None, directory: Directory) -> tuple[Person, ...]:
    doubt = draft.deputy_doubt if draft else None
    return tuple(filter(None, map(directory.get, doubt.candidates))) if doubt else ()


def _hinted_at(sentence: Sentence, offered: tuple[Person, ...], place: Stretch) -> tuple[Person, ...]:
    """不是人資的 rules its people out, and so picks the others."""
    words = sentence.words
    hint, denied = words.folded[place.start : place.end], ""
    if denial := words.has("denies_next", *place):
        end = min(sentence.clause_at(denial.start()).end, place.end)
        hint = words.folded[place.start : denial.start()] + words.folded[end : place.end]
        denied = words.folded[denial.end() : end]
    ruled_out = _narrow(sentence, offered, denied, by_surname=True)
    left = tuple(person for person in offered if person not in ruled_out)
    return _narrow(sentence, left, hint, by_surname=True) or (left if ruled_out else ())


def _narrow(sentence: Sentence, people: tuple[Person, ...], hint: str, by_surname: bool) -> tuple[Person, ...]:
    """Those whose department or surname the hint gives."""
    phrases = sentence.words.phrases
    meant = [phrases.pattern(f"department_{name}") for name in _DEPARTMENTS]
    meant = [department for department in meant if department.search(hint)]

    def fits(person: Person) -> bool:
        department = search_key(person.department or "")
        stem = phrases.pattern("department_ending").sub("", department)
        if (stem and stem[: 2 if not stem.isascii() else None] in hint) or any(d.search(department) for d in meant):
            return True
        surname = split_name(name_key(person.name))[0]
        return bool(surname) and (surname in hint if by_surname else f"姓{surname}" in hint)

    return tuple(filter(fits, people))
