import subprocess
import sys
from datetime import date
from pathlib import Path
from unittest.mock import Mock

import docx
import pytest

from mishu.features.minutes import transcripts
from mishu.features.minutes.components import minutes_service
from mishu.features.minutes.names import people_called
from mishu.features.minutes.records import TranscriptHeader
from mishu.features.minutes.transcripts import TranscriptError, is_transcript, read_transcript, read_with_header

FIRST, SECOND = "我們今天要討論明年的預算，請大家看一下資料。", "好的，這個部分我來說明。"
TURNS = [("林美玲", FIRST), ("陳建宏", SECOND)]


@pytest.fixture
def saved(tmp_path):
    def save(content, name="talk.txt"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


def turns(path):
    return [(line.speaker, line.text) for line in read_transcript(path)]


def test_codes_that_a_terminal_obeys_are_dropped_and_line_breaks_stay(saved):
    assert turns(saved(f"\x1b[32m林美玲\x1b[0m：{FIRST}\x07\r陳建宏：{SECOND}\x1a")) == TURNS


@pytest.mark.parametrize(
    ("layout", "start"),
    [
        ("{name}：{words}", None),
        ("{name}: {words}\n", None),
        ("**{name}**: {words}", None),
        ("【{name}】{words}", None),
        ("{name}：\n{words}", None),
        ("[00:01:05] {name}：{words}", 65),
        ("01:05 {name}: {words}", 65),
        ("{name} (01:05): {words}", 65),
        ("{name}(00:01:05):\n{words}", 65),
        ("{name}   1:05\n{words}", 65),
        ("[{name}] 00:01:05\n{words}", 65),
        ("0:1:5.0 --> 0:1:9.0\n{name}\n{words}", 65),
    ],
)
def test_text_layouts(saved, layout, start):
    path = saved("\n".join(layout.format(name=name, words=words) for name, words in TURNS))
    assert turns(path) == TURNS
    assert read_transcript(path)[0].start == start


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp950", "gb18030"])
def test_files_as_windows_saves_them(saved, encoding):
    assert turns(saved("\r\n".join(f"{name}：{words}" for name, words in TURNS).encode(encoding))) == TURNS


def test_a_header_is_not_talk_and_a_row_with_no_name_goes_on(saved):
    header = "預算會議逐字稿\n日期：115年12月21日 14:00\n地點：三樓\n出席：林美玲（主席）、陳建宏\n----\n"
    path = saved(f"{header}林美玲：{FIRST}\n結論：下午3:30再開。\n陳建宏：{SECOND}")
    assert turns(path) == [("林美玲", f"{FIRST}\n結論：下午3:30再開。"), TURNS[1]]
    assert read_with_header(path)[0] == TranscriptHeader(
        title="預算會議", date=date(2026, 12, 21), attendees=["林美玲", "陳建宏"]
    )


def test_prose_has_no_speakers(saved):
    rows = ["We met at 10:30 as usual.", "One thing came up: the budget.", "Nobody objected.", "It passed."]
    assert turns(saved("\n".join(rows))) == [(None, row) for row in rows]


def test_word_file_from_teams(tmp_path):
    document = docx.Document()
    for text in ("Budget review-20261221_140000-Meeting Recording", "December 21, 2026, 2:00PM", "12m 5s"):
        document.add_paragraph(text)
    document.add_paragraph("Ann Lee started transcription")
    document.add_paragraph("\nAnn Lee   0:03\nShall we start?")
    document.add_paragraph("\nChen, Bo   1:02:10\nYes.\nGo on.")
    document.save(path := tmp_path / "talk.docx")
    lines = [(line.speaker, line.text, line.start) for line in read_transcript(path)]
    assert lines == [("Ann Lee", "Shall we start?", 3), ("Chen, Bo", "Yes.\nGo on.", 3730)]
    assert read_with_header(path)[0] == TranscriptHeader(title="Budget review", date=date(2026, 12, 21))


def test_word_file_with_a_table(tmp_path):
    document = docx.Document()
    for row, (name, words) in zip(document.add_table(2, 2).rows, TURNS, strict=True):
        row.cells[0].text, row.cells[1].text = name, words
    document.save(path := tmp_path / "talk.docx")
    assert turns(path) == TURNS


@pytest.mark.parametrize(
    ("name", "opening", "cue"),
    [
        ("teams.vtt", "WEBVTT\n\n", "a1f/{n}-0\n00:00:0{n}.500 --> 00:00:0{n}.900\n<v {name}>{words}</v>\n\n"),
        ("zoom.vtt", "\ufeffWEBVTT\r\n\r\n", "{n}\r\n00:00:0{n}.500 --> 00:00:0{n}.900\r\n{name}: {words}\r\n\r\n"),
        ("zoom.srt", "", "{n}\n00:00:0{n},500 --> 00:00:0{n},900\n{name}: {words}\n\n"),
    ],
)
def test_one_speakers_cues_become_a_turn(saved, name, opening, cue):
    said = [("Ann Lee", "R&amp;D is"), ("Ann Lee", "over\nbudget."), ("陳建宏", "對。")]
    cues = [cue.format(n=n, name=speaker, words=words) for n, (speaker, words) in enumerate(said, 1)]
    lines = read_transcript(saved(opening + "".join(cues), name))
    assert [tuple(line.model_dump().values()) for line in lines] == [
        ("Ann Lee", "R&D is over budget.", 1.5, 2.9),
        ("陳建宏", "對。", 3.5, 3.9),
    ]


SRT = (
    "1\n00:00:01,000 --> 00:00:02,000\n林美玲: 報告誰交？\n\n"
    "2\n00:00:03,000 --> 00:00:04,000\n陳建宏: 我交，預算<三萬，人數>二十。\n\n"
    "3\n00:00:05,000 --> 00:00:06,000\n林美玲: 好。\n\n"
    "4\n00:00:20,000 --> 00:00:21,000\n陳建宏: 謝謝。\n"
)
VTT = "WEBVTT\n\n" + SRT.replace(",000", ".000").replace("林美玲: ", "<v 林美玲>").replace("陳建宏: ", "<v 陳建宏>")
EDITED_CAPTIONS = {
    "points": SRT.replace(",000", ".000"),
    "whole seconds": SRT.replace(",000", ""),
    "a cue with no number": SRT.replace("\n2\n", "\n"),
    "no empty rows": SRT.replace("\n\n", "\n"),
    "empty rows throughout": SRT.replace("\n", "\n\n"),
    "two labels in a cue": SRT.replace("\n2\n00:00:03,000 --> 00:00:04,000\n", ""),
    "styles": SRT.replace("陳建宏: 我交", '{\\an8}陳建宏: <font color="red"><i>我交</i></font>'),
    "commas": VTT.replace(".000", ",000"),
    "an empty row in a cue": VTT.replace("我交，", "我交，\n\n"),
    "two voices in a cue": VTT.replace("\n\n2\n00:00:03.000 --> 00:00:04.000\n", "</v>"),
    "a note": VTT.replace("\n3\n", "\nNOTE\n這段聽不清楚\n\n3\n"),
    "doubled carriage returns": VTT.replace("\n2\n", "\na1f/2\n").replace("\n", "\r\r\n"),
}


@pytest.mark.parametrize("edit", EDITED_CAPTIONS)
def test_edited_captions_keep_all_words_with_their_speakers(saved, edit):
    content = EDITED_CAPTIONS[edit]
    assert turns(saved(content, "talk.vtt" if content.startswith("WEBVTT") else "talk.srt")) == [
        ("林美玲", "報告誰交？"),
        ("陳建宏", "我交，預算<三萬，人數>二十。"),
        ("林美玲", "好。"),
        ("陳建宏", "謝謝。"),
    ]


def test_a_colon_on_a_cues_second_row_makes_no_speaker(saved):
    assert turns(saved(SRT.replace("好。", "好。\n注意：別遲交。"), "talk.srt"))[2] == ("林美玲", "好。注意：別遲交。")


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [
        ("talk.txt", "", "empty"),
        ("talk.txt", " \n\n", "empty"),
        ("talk.vtt", "WEBVTT\n", "empty"),
        ("talk.pdf", "words", "unsupported"),
        ("talk.txt", bytes(range(256)) * 9, "corrupt"),
        ("talk.txt", "words\0\0\0\0words", "corrupt"),
        ("talk.docx", "not a zip", "corrupt"),
        ("talk.txt", "word " * 200_001, "too-long"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_file_is_refused_by_name_with_a_code(saved, name, content, code):
    with pytest.raises(TranscriptError, match=name) as raised:
        read_transcript(saved(content, name))
    assert raised.value.code == code


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp950"])
@pytest.mark.parametrize(("stray", "padding"), [("\0", ""), ("", "\0" * 8)])
def test_a_stray_nul_is_dropped(saved, encoding, stray, padding):
    talk = f"林美玲：這個月的預算{stray}就先這樣。\n王小明：好，我下週三以前把報告寫完。\n{padding}"
    assert turns(saved(talk.encode(encoding), "talk.txt")) == [
        ("林美玲", "這個月的預算就先這樣。"),
        ("王小明", "好，我下週三以前把報告寫完。"),
    ]


def test_a_missing_file(tmp_path):
    with pytest.raises(TranscriptError) as raised:
        read_transcript(tmp_path / "gone.txt")
    assert raised.value.code == "unreadable"


def test_transcripts_are_told_by_their_ending():
    assert is_transcript(Path("a.VTT"))
    assert not is_transcript(Path("a.mp3"))


def test_a_no_break_space_makes_no_second_speaker(saved):
    path = saved("WEBVTT\n\n00:00:01.000 --> 00:00:02.000\n<v Ann\u00a0Lee>Hello.</v>\n", "teams.vtt")
    assert turns(path) == [("Ann Lee", "Hello.")]


def test_an_upload_is_read_once(company, transcript, monkeypatch):
    reading = Mock(wraps=transcripts.read_text)
    monkeypatch.setattr(transcripts, "read_text", reading)
    assert company.chat("A4")("摘要", attachments=[transcript]).kind == "minutes"
    assert reading.call_count == 1


def test_starting_up_does_not_load_the_encoding_detector():
    code = "import sys, mishu.assistant; sys.exit('charset_normalizer' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    "layout",
    [
        "{n}. {name}：{words}",
        "{n} {name}: {words}",
        "[{n}] {name}：{words}",
        "{n}\t{name}\t{words}",
        "{n}、【{name}】{words}",
        "00{n} [00:0{n}] {name}：{words}",
        "（{name}）{words}",
        "<{name}> {words}",
        "[{name}]: {words}",
        "【{name} 00:0{n}】{words}",
        "00:00:0{n} {name}\n{words}",
        "10:00:0{n} From {name} to Everyone:\n\t{words}",
        "10:00:0{n}\t From  {name} : {words}",
        "10:00:0{n} 從 {name} 到 所有人:\n\t{words}",
    ],
)
def test_speakers_in_brackets_after_numbers_and_in_chats(saved, layout):
    rows = (layout.format(n=n, name=name, words=words) for n, (name, words) in enumerate(TURNS, 1))
    assert turns(saved("\n".join(rows))) == TURNS


TALK = f"林美玲：{FIRST}\n陳建宏：{SECOND}"
SPACED = f"林美玲 00:00 \n{FIRST}\n\n陳建宏 00:10 \n{SECOND}"
LINE = f"下午02:00\t\u2068林美玲\u2069\t{FIRST}\n下午02:01\t陳建宏\t[貼圖]\n"
LINE += f"下午02:01\t\t小美已加入群組\n下午02:02\t陳建宏\t{SECOND}"


@pytest.mark.parametrize(
    ("content", "title"),
    [
        (f"預算會議\n時間：12/21 14:00\n預算科目：差旅\n主席：林美玲\n紀錄：陳建宏\n{TALK}", "預算會議"),
        (f"2026年12月21日 下午 2:05|1小时 2分钟 8秒\n\n关键词:\n预算、资料\n\n文字记录:\n{SPACED}", None),
        (f"2026-12-21 14:05:11 CST|12min 8s\n\nKeywords:\nbudget\n\nTranscript:\n{SPACED}", None),
        (f"音訊檔案\n20261221 預算會議.m4a\n文字記錄\n00:00:03 林美玲\n{FIRST}\n00:00:07 陳建宏\n{SECOND}", "預算會議"),
        (f"[LINE] 預算的聊天記錄\n儲存日期：2026/12/28 10:00\n\n2026/12/21（一）\n{LINE}", "預算"),
        (f"[LINE] Chat history in Budget\nSaved on: 12/28/2026, 10:00\n\nMon, 12/21/2026\n{LINE}", "Budget"),
        (f"2026.12.21 星期一\n14:00 林美玲 {FIRST}\n14:02 陳建宏 {SECOND}", None),
        (f"林美玲 2026/12/21 14:00\n{FIRST}\n陳建宏 2026/12/21 14:02\n{SECOND}", None),
        (f"Budget-20261221_070000-Meeting Recording\nDecember 20, 2026, 11:00PM\n{TALK}", "Budget"),
        (f"預算_原文\n2026年12月21日 10:50\n{SPACED}", "預算"),
        (f"Dec 21, 2026\nBudget - Transcript\n00:00:00\n{TALK}\nTranscription ended after 00:28:51", "Budget"),
    ],
    ids=["roles", "feishu", "lark", "word", "line", "line-en", "line-desktop", "wechat", "teams", "tongyi", "meet"],
)
def test_what_stands_above_the_talk(saved, content, title):
    header, lines = read_with_header(saved(content), date(2027, 1, 4))
    assert (header.title, header.date) == (title, date(2026, 12, 21))
    assert [(line.speaker, line.text) for line in lines] == TURNS


def test_a_chair_who_speaks_is_a_speaker_and_a_list_keeps_its_numbers(saved):
    path = saved("主席：開始吧\n陳建宏：兩件事：\n1. 預算\n2. 場地\n主席：好。")
    assert turns(path) == [("主席", "開始吧"), ("陳建宏", "兩件事：\n1. 預算\n2. 場地"), ("主席", "好。")]


def test_direct_messages_and_reactions_stay_out_of_a_zoom_chat(saved):
    rows = ["10:00:01 From Ann Lee to Everyone:", "\tHello.", "10:00:02 From Bo to Ann Lee(Direct Message):", "\tPsst."]
    rows += ["10:00:03 From Bo to Everyone:", '\tReacted to "Hello." with 👍']
    assert turns(saved("\n".join(rows))) == [("Ann Lee", "Hello.")]


@pytest.mark.parametrize("voices", [["甲", "甲", "乙", "甲", "乙"], [None] * 5])
def test_a_sentence_over_several_cues_is_whole(saved, voices):
    said = zip(voices, ["請志豪在", "1月8日前", "嗯。", "訂好餐廳。", "好的。"], strict=True)
    cues = [f"<v {name}>{words}</v>" if name else words for name, words in said if name or words != "嗯。"]
    content = "".join(f"00:00:0{n}.000 --> 00:00:0{n}.900\n{cue}\n\n" for n, cue in enumerate(cues))
    assert turns(saved(f"WEBVTT\n\n{content}", "a.vtt"))[0] == (voices[0], "請志豪在1月8日前訂好餐廳。")


@pytest.mark.parametrize(
    ("name", "title", "day"),
    [
        ("GMT20261130-230012_Recording.transcript.vtt", None, "2026-12-01"),
        ("GMT20261130-020012_Recording_1920x1080.txt", None, "2026-11-30"),
        ("2026-12-01 產品週會_逐字稿 (1).txt", "產品週會", "2026-12-01"),
        ("20261201140000-产品周会-逐字稿文本-1.txt", "产品周会", "2026-12-01"),
        ("1151201 Q4預算會議記錄.txt", "Q4預算會議", "2026-12-01"),
        ("週會1201.txt", "週會", "2026-12-01"),
        ("12月1日 Budget Review.txt", "Budget Review", "2026-12-01"),
        ("2027-01-29 尾牙籌備.txt", "尾牙籌備", "2026-12-08"),
        ("1111檢討.txt", "1111檢討", "2026-12-08"),
        ("abc-defg-hij (2026-12-01 10_00 GMT+8) - Transcript.txt", None, "2026-12-01"),
        *[
            (f"{stem}.txt", None, "2026-12-08")
            for stem in ("逐字稿", "會議記錄", "新錄音 3", "recording", "REC_1201", "meeting_saved_chat", "office-move")
        ],
    ],
)
def test_the_name_of_the_file_gives_what_its_header_lacks(company, people, saved, name, title, day):
    entry = minutes_service(company.assistant).hold(people["A4"], saved(TALK, name), date(2026, 12, 8))
    assert (entry.source.header.title, str(entry.day)) == (title, day)


def test_an_english_name_with_a_romanized_surname_finds_the_colleague(company):
    names = ["Ken Lo", "Luo, Ken", "Sylvia Ho", "Will Chou (RD)", "Ava Chiang", "Ray Qian", "Ken Kuo", "Will Smith"]
    found = people_called(names, company.assistant.directory)
    assert [found[name].id if name in found else None for name in names] == [
        "A2",
        "A2",
        "A1",
        "A3",
        "A4",
        "A6",
        None,
        None,
    ]
