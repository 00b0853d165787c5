"""Measures the minutes of the held-out meetings against those that their marks give."""

from collections import Counter
from collections.abc import Iterator, Sequence

from mishu.checkpoints.cache import model_cache
from mishu.encoders.encoder import TextEncoder
from mishu.encoders.loader import EncoderLoader
from mishu.encoders.settings import HUB
from mishu.features.minutes.extraction.items import sort_items
from mishu.features.minutes.extraction.model import TALK_ENCODER
from mishu.features.minutes.extraction.model.reading import read_threads
from mishu.features.minutes.extraction.words import text_likeness
from mishu.features.minutes.records import Action, Decision
from training.meetings.examples import DAY, read_meetings

Item = Action | Decision


def _text(item: Item) -> str:
    """A decision is judged by its outcome, since a reversed one has the right subject too."""
    return item.task if isinstance(item, Action) else item.text.removeprefix(item.subject or "") or item.text


def pairs(found: Sequence[Item], marked: Sequence[Item]) -> Iterator[tuple[Item, Item]]:
    free = list(found)
    for wanted in marked:
        alike = [each for each in free if text_likeness(_text(each), _text(wanted)) >= 0.5]
        if alike or (alike := [each for each in free if _text(each) == _text(wanted)]):
            free.remove(best := max(alike, key=lambda each: getattr(each, "owner", 0) == getattr(wanted, "owner", 0)))
            yield best, wanted


def score(encoder: TextEncoder | None) -> str:
    tally: Counter[str] = Counter()
    for meeting in read_meetings(held_out=True):
        found = sort_items(read_threads(meeting.lines, meeting.clauses, encoder), meeting.lines, DAY)
        marked = sort_items(meeting.threads(), meeting.lines, DAY)
        for kind in ("actions", "decisions"):
            tally.update({f"found {kind}": len(getattr(found, kind)), f"marked {kind}": len(getattr(marked, kind))})
            for item, wanted in pairs(getattr(found, kind), getattr(marked, kind)):
                tally[kind] += 1
                tally.update(
                    f for f in ("owner", "due") if kind == "actions" and getattr(item, f) == getattr(wanted, f)
                )
    shares = {f"{k} F1": 2 * tally[k] / (tally[f"found {k}"] + tally[f"marked {k}"]) for k in ("actions", "decisions")}
    shares |= {name: tally[name] / tally["actions"] for name in ("owner", "due")}
    return ", ".join(f"{name} {share:.2f}" for name, share in shares.items())


def report() -> None:
    print("On spelling alone:", score(None))
    print("With the encoder:", score(EncoderLoader(HUB, model_cache("encoders")).load(TALK_ENCODER)))
