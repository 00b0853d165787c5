"""Times the plain turns of the labelled dialogues in tests/understanding, whose wordings are many and seldom repeat.

python benchmarks/varied.py [--baseline FOLDER] (Linux). The company and the method are those of turns.py. A dialogue
is played until its first message that needs an encoder. A turn counts if every checkout gives the same kind of reply.
"""

import json
import shutil
import statistics
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import timedelta
from pathlib import Path
from typing import get_args

from turns import NOW, PEOPLE, THIS, chatting, checkouts, command_line, import_company, report, variables

from mishu import Message, Settings, open_assistant
from mishu.dialogue.messages import Kind

WARMING = 100


class CountingReader:
    """Stands in for the role encoder, to tell which messages need it."""

    calls = 0

    def read(self, *_: object) -> None:
        self.calls += 1


def plain_openings(home: Path) -> Iterator[list[dict[str, str]]]:
    sets = THIS / "tests" / "understanding" / "sets"
    paths = [path for name in ("leave", "search", "context") for path in sorted(sets.glob(f"*/{name}.jsonl"))]
    dialogues = [json.loads(line) for path in paths for line in path.read_text("utf-8").splitlines()]
    with open_assistant(home, Settings.model_construct(encoders="off")) as assistant:
        reader = assistant.engine.router.reader = CountingReader()
        # The files take turns, so that the warming up sees every skill.
        for number, dialogue in enumerate(sorted(dialogues, key=lambda each: each["id"][::-1])):
            played, calls = [], reader.calls
            for minute, turn in enumerate(dialogue["turns"]):
                at = (NOW + timedelta(minutes=minute)).isoformat()
                message = {"user": f"E{number % PEOPLE}", "id": str(minute), "text": turn["say"], "at": at}
                if assistant.engine.handle(Message(**message)).skill == "knowledge" or reader.calls > calls:
                    break
                played.append(message)
            yield played


def main() -> None:
    sources, timings = checkouts(command_line(__doc__).parse_args().baseline), defaultdict(list)
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        for name, source in sources.items():
            Path(folder, name).mkdir()
            import_company(Path(folder, name), checkout=source)
        dialogues = list(plain_openings(shutil.copytree(Path(folder, "this"), Path(folder, "trial"))))
        chats = {
            name: running.enter_context(chatting(variables(Path(folder, name), sources[name]))) for name in sources
        }
        for number, dialogue in enumerate(dialogues):
            played = [[chat.say(message, *get_args(Kind)) for message in dialogue] for chat in chats.values()]
            for turn in zip(*played, strict=True):
                if number >= WARMING and len({each.kind for each in turn}) == 1:
                    for name, timing in zip(chats, turn, strict=True):
                        timings[name].append(timing.clock)
    print(f"{'milliseconds':34}{'count':>6}{'median':>9}{'p95':>9}{'most':>9}")
    for name in sources:
        report(name, timings[name])
    if "baseline" in sources:
        print(f"{statistics.median(timings['baseline']) / statistics.median(timings['this']):.2f} times as fast")


if __name__ == "__main__":
    main()
