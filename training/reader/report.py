"""Measures the reader on the held-out files, each question against the whole of its source."""

from collections.abc import Sequence

from mishu.checkpoints.cache import model_cache
from mishu.encoders.encoder import TextEncoder
from mishu.encoders.loader import EncoderLoader
from mishu.encoders.models import EncoderSpec
from mishu.encoders.settings import HUB
from mishu.search.reader import answer_logits
from training.reader.documents import read_document_questions
from training.reader.examples import TrainingQuestion
from training.reader.meetings import read_meeting_questions


def report(spec: EncoderSpec) -> None:
    reader = EncoderLoader(HUB, model_cache("encoders")).load(spec)
    for name, read in (("documents", read_document_questions), ("meetings", read_meeting_questions)):
        print(f"On {name}:")
        _report(reader, read(held_out=True))


def _best(reader: TextEncoder, question: TrainingQuestion) -> tuple[float, bool]:
    """The highest logit of any sentence or turn, and whether that one answers."""
    return max(
        (logit, any(span.text == number for span in example.answers))
        for example in question.everything()
        for number, logit in enumerate(answer_logits(reader, example.given))
    )


def _report(reader: TextEncoder, questions: Sequence[TrainingQuestion]) -> None:
    best = [(*_best(reader, question), question.is_answered) for question in questions]
    first, answerable = sum(is_right for _, is_right, _ in best), sum(has_one for *_, has_one in best)
    print(f"{len(best)} questions; the answer ranks first for {first} of the {answerable} that have one")
    for least in range(-2, 4):
        right = sum(is_right if score >= least else not has_one for score, is_right, has_one in best)
        misled = sum(score >= least and not is_right for score, is_right, _ in best)
        print(f"accepting from {least:+}: {right / len(best):.0%} right, {misled / len(best):.0%} mislead")
