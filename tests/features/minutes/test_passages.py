import random
from itertools import pairwise

from mishu.features.minutes.passages import stretches, turn_pieces
from mishu.features.minutes.records import Line
from mishu.features.minutes.wording import WORDS


def test_stretches_cover_the_talk_and_each_begins_with_the_end_of_the_last():
    numbers = random.Random(0)
    texts = ["話" * numbers.randint(1, 95) for _ in range(400)]
    cuts = list(stretches(texts))
    assert (cuts[0].start, cuts[-1].stop) == (0, len(texts))
    assert all(one.start < other.start < one.stop < other.stop for one, other in pairwise(cuts))
    assert max(len("".join(texts[each])) for each in cuts) < 256


def test_a_long_turn_is_cut_between_sentences_and_each_piece_names_its_speaker():
    sentence = "這一季的退貨率比上一季高了兩個百分點，主要是包裝的問題。"
    pieces = list(turn_pieces([Line(speaker="林美玲", text=sentence * 7)], WORDS["zh-Hant"]))
    assert [piece.text for piece in pieces] == [f"林美玲：{sentence * count}" for count in (3, 3, 1)]
