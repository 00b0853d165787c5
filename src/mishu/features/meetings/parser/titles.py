"""Reads the topic, which is whatever no other filter explains."""

from mishu.features.meetings.filters import Command
from mishu.features.meetings.parser.roles import DROP, EITHER, LIFT, ORGANISER, STORY, WANT, SearchSentence
from mishu.language.scan import Mention, Scan, Stretch


def find_labelled_title(scan: Scan) -> list[Mention[str]]:
    """In quotes or after 主題是. Such a title may hold what looks like a time, a name or a status."""
    match = scan.has("labelled_title")
    if not match:
        return []
    said = Stretch(*match.span(match.lastindex or 0))
    plain = scan.copy()
    plain.unmark(*said)
    title = plain.verbatim(plain.trim(said, "punctuation", "closes_labelled_title"))
    scan.mark(*match.span())
    if plain.has("meeting_word", *match.span()):
        scan.mark(match.end() - 1, match.end(), "MEETING")
    return [Mention(*match.span(), title)] if title else []


def read_loose_titles(sentence: SearchSentence) -> list[Command]:
    """The words before 會議, after 查詢, or alone in a fragment."""
    scan, roles = sentence.scan, sentence.turn.roles
    scan.mark_all(roles.found(STORY))
    if not (roles.is_read or scan.has("word_character")):
        return []
    pieces = leftovers(scan)
    titles = _by_position(scan, pieces, sentence.filters is not None)
    seen = [scan.trim(each, "before_topic", "after_topic") for each in roles.found(WANT, DROP, EITHER)]
    seen = [each for each in seen if not scan.has("mention", *each) and scan.has("word_character", *each)]
    seen = [each for each in seen if not scan.after(each.end, "stays_the_same")]
    seen = [each for each in seen if any(each.start < end and start < each.end for start, end in pieces_left(scan))]
    if roles.found(DROP, EITHER, LIFT, ORGANISER) or (not titles and roles.intent in ("search", "refine", "detail")):
        # The words that give another mention its role would pass for a topic.
        titles = seen or [each for each in titles if _is_beside_the_verb(scan, each)]
    else:
        # A correction or an alternative may come after the word 會議 or before it.
        cues = ("correction", "alternative")
        rivals = [
            p for p in pieces if any(scan.before(p.start, cue) for cue in cues) or scan.after(p.end, "alternative")
        ]
        titles = sorted({*titles, *rivals}) if titles else []
    mentions = [Mention(*title, scan.words(_with_kind(scan, title))) for title in titles]
    scan.mark_all(titles, "TITLE")
    return sentence.changes("title", mentions)


def _is_beside_the_verb(scan: Scan, title: Stretch) -> bool:
    """Whether it stands in a plain request, as in 查上週的技術評審，不對，下週的."""
    clause = next(each for each in scan.between("pause") if title.start < each.end)
    gives_a_role = any(scan.has(cue, *clause) for cue in ("negation", "exception", "correction", "alternative"))
    return bool(scan.has("VERB", *clause)) and clause.end < len(scan.text.rstrip()) - 1 and not gives_a_role


def leftovers(scan: Scan) -> list[Stretch]:
    return [piece for piece in pieces_left(scan) if scan.has("enough_for_topic", *piece)]


def _by_position(scan: Scan, pieces: list[Stretch], has_search: bool) -> list[Stretch]:
    titles = [piece for piece in pieces if scan.after(piece.end, "heads_meeting")]
    if not titles and not scan.has("asks_about_other_things"):
        titles = [piece for piece in pieces if _is_asked_for(scan, piece, has_search)]
    # A topic may hold a word that elsewhere marks another question: "meetings about travel policy".
    titles = titles or [piece for piece in pieces if scan.before(piece.start, "meetings_about")]
    # The 週 of 週會 is too short for a topic, but names one together with its 會.
    return titles or [
        each for each in pieces_left(scan) if each.end - each.start == 1 and _with_kind(scan, each) != each
    ]


def _with_kind(scan: Scan, title: Stretch) -> Stretch:
    kind = scan.after(title.end, "MEETING") and scan.phrases.pattern("kind_of_meeting").match(
        scan.folded, title.end - 1
    )
    return Stretch(title.start, kind.end()) if kind else title


def _is_asked_for(scan: Scan, piece: Stretch, has_search: bool) -> bool:
    if scan.has("MEETING"):
        return bool(scan.before(piece.start, "about") or scan.after(piece.end, "related"))
    if scan.before(piece.start, "status_before_topic") and scan.after(piece.end, "closes_topic_fragment"):
        return True
    opens = scan.before(piece.start, "opens_topic_fragment") and scan.after(piece.end, "closes_topic_fragment")
    if opens and scan.has("VERB"):
        return True
    return bool(has_search and (opens or scan.after(piece.end, "topic_suffix")))


def pieces_left(scan: Scan) -> list[Stretch]:
    return [scan.trim(piece, "opens_topic", "closes_topic") for piece in scan.between("topic_break")]
