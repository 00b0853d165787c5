"""Reads public reading sets in SQuAD's format, whose labels give the answer's exact words."""

import hashlib
import json
import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from mishu.language.folding import fold
from mishu.search.passages import Passage
from mishu.search.reader import ReaderInput, labelled
from mishu.search.statements import statement_texts, statements
from training.reader.examples import AnswerSpan, Example, temptation, words_of

WHOLE_FILES = ("xquad.en.json", "xquad.zh.json")
# Mishu is measured on the other half of these files' articles.
HALF_FILES = ("DRCD_dev.json", "cmrc2018_trial.json")

_CLAUSE = re.compile(r"(?:[^,;:]|,(?=\d))+[,;:]?")


@dataclass(frozen=True)
class PublicQuestion:
    text: str
    answer: str
    sentence: str
    others: Sequence[str]
    """The sentences of the same article."""
    is_answered = True

    def everything(self) -> list[Example]:
        return [self._answering(), *(Example.of_one(self.text, each, False) for each in self._wrong())]

    def sample(self) -> list[Example]:
        """The answer, a sentence that tempts, and the answer's own sentence without the clause that holds it."""
        asked, clauses = words_of(self.text), _CLAUSE.findall(self.sentence)
        wrong = sorted(self._wrong(), key=lambda each: -temptation(asked, words_of(each)))[:1]
        rest = [clause for clause in clauses if self.answer not in clause]
        if 1 < len(rest) < len(clauses):
            wrong = random.choice([wrong, ["".join(rest)], [*wrong, "".join(rest)]])
        return [self._answering(), *(Example.of_one(self.text, each, False) for each in wrong)]

    def _answering(self) -> Example:
        places = re.finditer(re.escape(self.answer), self.sentence)
        return Example(ReaderInput.of(self.text, [self.sentence]), [AnswerSpan(0, *each.span()) for each in places])

    def _wrong(self) -> list[str]:
        return [each for each in self.others if self.answer not in each]


def read_public_questions(folder: Path) -> list[PublicQuestion]:
    return [
        question
        for name in (*WHOLE_FILES, *HALF_FILES)
        for article in json.loads((folder / name).read_bytes())["data"]
        if name in WHOLE_FILES or hashlib.sha1(article["title"].encode()).digest()[0] % 2 == 0
        for question in _questions_on(article["title"].replace("_", " "), article["paragraphs"])
    ]


def _questions_on(title: str, paragraphs: Sequence[dict]) -> Iterator[PublicQuestion]:
    everything: list[str] = []
    for paragraph in paragraphs:
        passage = Passage(paragraph["context"])
        texts = [labelled([title], text) for text in statement_texts(passage)]
        ends = [each.stretch.end for each in statements(passage)]
        everything += texts
        for question in paragraph["qas"]:
            answer = question["answers"][0]
            words = fold(str(answer["text"])).strip("。. ")
            sentence = next((text for text, end in zip(texts, ends, strict=True) if end > answer["answer_start"]), "")
            if words and words in sentence:
                yield PublicQuestion(question["question"], words, sentence, everything)
