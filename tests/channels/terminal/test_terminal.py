import re
import stat
from pathlib import Path

import pytest

from mishu.channels.terminal.attach import split_path
from mishu.channels.terminal.downloads import save
from mishu.channels.terminal.screen import TerminalScreen
from mishu.channels.terminal.session import Terminal
from mishu.dialogue.cards import Card, Download, Item, Row, Source
from mishu.dialogue.messages import Message, Reply

DEMO = ("chat", "--demo", "--now", "2026-12-21T09:30")
AS_MING = (*DEMO, "--user", "A103")


def answers(done):
    """What was drawn after each line typed."""
    assert (done.returncode, done.stderr) == (0, "")
    return [part.partition("\n")[2] for part in done.stdout.split("\n❯ ")[1:]]


def test_the_whole_conversation(run_mishu, picture):
    lines = [
        "怪怪的",
        "我要請病假因為要去看醫生",
        "代理人改成張家瑋，時間改成 12/30 到 12/31",
        "確認",
        "時間改成 12/31",
        f'/attach "{picture}"',
        "確認",
        "上週有什麼會議",
        "只看技術工具那間的",
        "那下週三呢",
        "那天幫我請特休",
    ]
    guide, preview, edited, refused, moved, attached, sent, week, room, day, leave = answers(
        run_mishu(*AS_MING, lines=lines)
    )
    assert "›" in guide
    for fact in ("王小明", "A103", "產品研發部", "2020/10/05", "病假", "2026/12/21（一）", "看醫生", "李佳穎"):
        assert fact in preview
    assert re.search(r"12/21（一）.*\[.+\]", preview)
    assert re.search(r"張家瑋.*\[.+\]", edited)
    assert not re.search(r"看醫生.*\[.+\]", edited)
    assert "12/30（三）13:30" in refused
    assert "12/31（四）" in moved
    assert "12/30" not in moved
    assert picture.name in attached
    assert all(fact in sent for fact in ("已送出", "張家瑋", picture.name))
    assert "新版首頁設計評審" in week
    assert "薪酬" not in week
    assert "搜尋效能改善提案" in room
    assert "新版首頁設計評審" not in room
    assert "行動版上線檢查" in day
    assert all(fact in leave for fact in ("12/30（三）", "行動版上線檢查", "客服系統需求訪談"))


def test_a_terminal_stays_in_its_conversation_while_another_opens_one(demo_assistant, monkeypatch):
    engine = demo_assistant.engine

    def elsewhere(*texts):
        for text in texts:
            engine.handle(Message(user="A103", conversation="terminal", text=text))

    def typed():
        yield "上週有什麼會議"
        elsewhere("/new", "本週有什麼會議")
        yield "/clear"
        assert [past.text for past in engine.history("A103", "terminal", 1)] == ["/clear"]
        elsewhere("/delete 1")
        yield from ("/clear", "你好", "/quit")

    lines = typed()
    monkeypatch.setattr("mishu.channels.terminal.session.open_keyboard", lambda *_: lambda: next(lines))
    with pytest.raises(EOFError):
        Terminal("zh-Hant").talk(engine, demo_assistant.directory.get("A103"), "zh-Hant", "terminal")
    assert [each.title for each in engine.conversations("A103", "terminal")] == ["你好", "本週有什麼會議"]


def test_numbers_the_choices_of_a_question_but_not_of_a_preview(run_mishu):
    question, preview = answers(run_mishu(*AS_MING, lines=["明天請特休，代理人是冠宇", "2"]))
    assert re.search(r"1\. 陳冠宇.*\n.*2\. 林冠宇", question)
    assert question.count("林冠宇") == 1
    assert "林冠宇" in preview
    assert "› 確認送出" in preview


def test_asks_who_is_there_until_one_person_fits(run_mishu):
    nobody, several, welcome = answers(run_mishu(*DEMO, lines=["路人甲", "冠宇", "a108"]))
    assert "找不到「路人甲」" in nobody
    assert "A107" in several
    assert "林冠宇（A108）你好" in welcome


def test_enter_picks_the_demos_default_person(run_mishu):
    assert "王小明（A103）你好" in run_mishu(*DEMO, lines=[""]).stdout


def test_shows_the_last_reply_again_so_that_a_yes_is_never_blind(run_mishu):
    run_mishu(*AS_MING, lines=["明天請特休"])
    assert "12/22（二）" in run_mishu(*AS_MING).stdout
    assert "12/22（二）" not in run_mishu(*AS_MING, "--conversation", "other").stdout


def test_goes_on_after_bad_lines_and_stops_at_quit(run_mishu):
    lines = [b"\xa4\xfd", "/attach", "/attach nowhere.png", "/quit", "明天請特休"]
    done = run_mishu(*AS_MING, lines=lines, PYTHONIOENCODING="ascii")
    usage, missing, after_quit = answers(done)
    assert "不是 UTF-8" in done.stdout
    assert "用法" in usage
    assert "nowhere.png" in missing
    assert not after_quit


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("chat",), "mishu import people"),
        ((*DEMO, "--user", "Z9"), "Unknown user 'Z9'"),
        ((*DEMO, "--user", "冠宇"), "A107, A108"),
        ((*AS_MING, "--conversation", "c" * 200), "--conversation"),
        (("chat", "--model", "m", "--model-url", "nonsense"), "--model-url"),
        (("serve", "--port", "0", "--model", "m", "--model-url", "nonsense"), "--model-url"),
        (("chat", "--now", "tomorrow"), "such as 2026-12-21T09:30"),
        (("chat", "--now", "0001-01-01"), "the year must be"),
    ],
)
def test_a_bad_start_names_its_cause(run_mishu, arguments, cause):
    done = run_mishu(*arguments)
    assert done.returncode == 1
    assert cause in done.stderr


def test_no_part_of_a_reply_is_read_as_markup_or_an_escape(capsys):
    text = "[red]x[/b]:smile:\x1b[2J\x9b\u202e"
    row = Row(label=text, value=text, mark="changed", mark_label=text)
    item = Item(title=text, details=[text], tags=[text])
    card = Card(notices=[text], title=text, filters=[row], rows=[row], items=[item], warnings=[text], footer=text)
    card.body, card.sources = text, [Source(label=text, quote=text, url=f"https://{text}")]
    TerminalScreen().draw(Reply(kind="ask", card=card, choices=[text]))
    TerminalScreen().draw(Reply(kind="info", text=text))
    drawn = capsys.readouterr().out
    assert drawn.count("[red]x[/b]:smile:") == 17
    assert not re.search("[\x1b\x9b\u202e]", drawn)


def test_only_a_web_address_is_shown_as_a_link(capsys):
    sources = [Source(label="手冊", quote="原文", url=url) for url in ("https://example.com/a", "file:///etc/passwd")]
    TerminalScreen().draw(Reply(kind="answer", card=Card(body="答案", sources=sources)))
    assert re.findall(r"\w+://\S+", capsys.readouterr().out) == ["https://example.com/a"]


def test_an_answer_is_shown_as_it_is_written_and_then_wiped(capsys, monkeypatch):
    with TerminalScreen().writing() as write:
        assert write is None
    for name in ("TTY_COMPATIBLE", "TTY_INTERACTIVE"):
        monkeypatch.setenv(name, "1")
    monkeypatch.setenv("TERM", "xterm")
    with TerminalScreen().writing() as write:
        write("第一句。")
        write("[b]第二句\x1b]0;x")
        assert "第一句。[b]第二句\ufffd]0;x" in capsys.readouterr().out
    assert capsys.readouterr().out.endswith("\x1b[1A\x1b[2K" * 3)


def test_export_saves_a_private_file_and_overwrites_none(run_mishu, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    taken, saved = (tmp_path / f"mishu-history-2026-12-21{ending}" for ending in (".txt", "-2.txt"))
    taken.write_text("mine")
    _, exported = answers(run_mishu(*AS_MING, lines=["明天請特休", "/export"], COLUMNS="300"))
    assert f"已存成 {saved}" in exported
    assert "明天請特休" in saved.read_text("utf-8")
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600
    assert taken.read_text() == "mine"


def test_a_download_stays_in_its_folder(tmp_path):
    assert save(Download(name="../a.txt", media_type="text/plain", text=""), tmp_path) == tmp_path / "a.txt"


def test_greets_in_the_personas_name(run_mishu, data_folder):
    data_folder.mkdir()
    (data_folder / "persona.toml").write_text('name = "小幫手"', "utf-8")
    assert "我是秘書 小幫手" in run_mishu(*AS_MING, MISHU_PERSONA="persona.toml").stdout


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (" a.png", (Path("a.png"), "")),
        (" a#1.png it's my note", (Path("a#1.png"), "it's my note")),
        (' "my note.png"  證明 在這', (Path("my note.png"), "證明 在這")),
        (" 'my note.png'", (Path("my note.png"), "")),
        (r" my\ note.png", (Path("my note.png"), "")),
        ("\u3000證明.png\u3000請附上", (Path("證明.png"), "請附上")),
        (" ~/a.png", (Path.home() / "a.png", "")),
        (' "open', None),
        (' ""', None),
    ],
)
def test_attach_takes_a_path_then_words(arguments, expected):
    assert split_path(arguments) == expected
