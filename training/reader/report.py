"""Measures the reader on the held-out files, each question against every line of its source."""

from mishu.checkpoints.cache import model_cache
from mishu.encoders.encoder import TextEncoder
from mishu.encoders.loader import EncoderLoader
from mishu.encoders.models import EncoderSpec
from mishu.encoders.settings import HUB
from mishu.search.reader import MOST_TOKENS
from training.reader.examples import LabelledQuestion, read_questions
from training.reader.meetings import read_meeting_questions


def report(spec: EncoderSpec) -> None:
    reader = EncoderLoader(HUB, model_cache("encoders")).load(spec)
    for name, read in (("documents", read_questions), ("meetings", read_meeting_questions)):
        print(f"On {name}:")
        _report(reader, read(held_out=True))


def _report(reader: TextEncoder, questions: list[LabelledQuestion]) -> None:
    best = []
    for question in questions:
        numbers = list(question.source.lines)
        scores = reader.score_pairs(list(map(question.pair, numbers)), MOST_TOKENS)
        best.append((scores.max(), numbers[scores.argmax()] in question.answers, bool(question.answers)))
    first, answerable = sum(is_right for _, is_right, _ in best), sum(has_one for *_, has_one in best)
    print(f"{len(best)} questions; the answer ranks first for {first} of the {answerable} that have one")
    for least in range(-2, 4):
        right = sum(is_right if score >= least else not has_one for score, is_right, has_one in best)
        misled = sum(score >= least and not is_right for score, is_right, _ in best)
        print(f"accepting from {least:+}: {right / len(best):.0%} right, {misled / len(best):.0%} mislead")
