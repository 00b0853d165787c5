"""Writes the summary: each topic, and what came of it."""

from collections.abc import Sequence
from itertools import groupby

from mishu.features.minutes.extraction.points import DiscussionPoint
from mishu.features.minutes.extraction.words import telling, terms_in
from mishu.features.minutes.records import Action, Decision, Findings
from mishu.language.catalogue import Wording

_MOST_DECISIONS, _MOST_ACTIONS = 8, 5


def summarize(findings: Findings, say: Wording) -> str:
    decisions = findings.decisions[:_MOST_DECISIONS]
    topic_of = [_topic_of(action, decisions) for action in findings.actions]

    def actions_of(decision: Decision | None) -> list[str]:
        return _tasks([a for a, topic in zip(findings.actions, topic_of, strict=True) if topic is decision], say)

    told = {item.subject for item in (*findings.decisions, *findings.actions)} | set(findings.undecided)
    others = [topic for topic in findings.topics if topic not in told]
    rows = [say("summary-topics", topics=say.listed(others))] if others else []
    for decision in decisions:
        is_headed = decision.subject and decision.text.startswith((f"{decision.subject}：", f"{decision.subject}: "))
        outcome = say("summary-topic" if is_headed else "summary-decision", text=decision.text)
        tasks = actions_of(decision)
        rows.append(outcome + (" " * (say.locale == "en") + _listed("actions", tasks, say) if tasks else ""))
    if rest := len(findings.decisions) - len(decisions):
        rows.append(say("summary-more-decisions", count=rest))
    if findings.undecided:
        rows.append(say("summary-undecided", topics=say.listed(findings.undecided)))
    if tasks := actions_of(None):
        rows.append(_listed("actions", tasks, say))
    if not findings.decisions and not findings.actions:
        rows.append(say("summary-nothing"))
    if findings.deadline:
        rows.append(say("summary-deadline", day=say.day(findings.deadline)))
    if findings.points:
        rows.append(say("summary-points", items=_in_a_row(findings.points, say)))
    return "\n".join(rows)


def attributed(point: DiscussionPoint, say: Wording) -> str:
    """Word a point with its speaker, since it is one person's view."""
    speaker = point.source.speaker
    return say("owned-action", task=point.text, owner=speaker) if speaker and not speaker.isdigit() else point.text


def _topic_of(action: Action, decisions: Sequence[Decision]) -> Decision | None:
    """Return the decision that the action follows from: one that shares its words and was spoken of just before."""
    terms = telling(terms_in(action.task))
    near = (each for each in reversed(decisions) if any(0 <= action.line - line <= 6 for line in each.lines))
    return next((each for each in near if terms & terms_in(each.text)), None)


def _tasks(actions: Sequence[Action], say: Wording) -> list[str]:
    owned = [(task, [a.owner for a in same if a.owner]) for task, same in groupby(actions, key=lambda a: a.task)]
    return [say("owned-action", task=task, owner=say.listed(owners)) if owners else task for task, owners in owned]


def _listed(kind: str, items: list[str], say: Wording) -> str:
    key = f"summary-{kind}" if len(items) <= _MOST_ACTIONS else f"summary-some-{kind}"
    return say(key, items=_in_a_row(items[:_MOST_ACTIONS], say), count=len(items))


def _in_a_row(items: list[str], say: Wording) -> str:
    return ("; " if say.locale == "en" else "；").join(items)
