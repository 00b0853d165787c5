"""Times one person's leave turns over HTTP while others ask questions on documents without a pause.

python benchmarks/bystanders.py [--baseline FOLDER] [--workers 1] (Linux). The company is that of turns.py, and the
documents are those of answers.py.
"""

import asyncio
import os
import subprocess
import time
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import uvloop
from answers import phrase, write_document
from load import ANY, Tally, company, issue_tokens, serving, talk, use_test_database, wait_until_idle
from turns import MISHU, PEOPLE, checkouts, command_line, messages, report, variables

DOCUMENTS, CONVERSATIONS, PAUSE_SECONDS = 5, 15, 0.05
ASKERS = (0, 2, 16)
LEAVE = [("1/{day}請特休", "preview"), ("改下午", "preview"), ("確認", "submitted"), ("我還有幾天特休", "info")]


async def beside_askers(
    port: int, tokens: list[str], questions: list[str], askers: int, applicants: range
) -> tuple[Tally, Tally]:
    leave, asked, is_over = Tally(), Tally(), False

    def asking(seat: int) -> Iterator[tuple[dict[str, str], str]]:
        for number in count():
            if is_over:
                return
            # No two are alike, since the reader remembers its scores.
            text = phrase(2) + questions[(seat + number) % len(questions)]
            yield {"user": f"E{PEOPLE - 1 - seat}", "id": f"{applicants.start} {number}", "text": text}, ANY

    others = asyncio.gather(*(talk([port], asking(seat), tokens, asked) for seat in range(askers)))
    for turn in messages(applicants, {"zh-Hant": LEAVE}):
        await asyncio.sleep(PAUSE_SECONDS)
        await talk([port], [turn], tokens, leave)
    is_over = True
    await others
    return leave, asked


def measure(checkout: Path, workers: int) -> None:
    with company(checkout) as (home, database):
        (folder := home / "rules").mkdir()
        questions = [write_document(folder / f"d{number}.md") for number in range(DOCUMENTS)]
        environment = os.environ | variables(home, checkout)
        subprocess.run([*MISHU, "import", "documents", folder], env=environment, check=True, stdout=subprocess.DEVNULL)
        tokens = issue_tokens(database)
        with serving(home, workers, checkout) as (server, port):
            wait_until_idle(server)
            uvloop.run(beside_askers(port, tokens, questions, 2 * workers, range(CONVERSATIONS)))
            for number, askers in enumerate(ASKERS, 1):
                applicants, began = range(number * CONVERSATIONS, (number + 1) * CONVERSATIONS), time.perf_counter()
                leave, asked = uvloop.run(beside_askers(port, tokens, questions, askers, applicants))
                rate, errors = len(asked.milliseconds) / (time.perf_counter() - began), leave.errors + asked.errors
                report(f"{askers} asking", leave.milliseconds, f"{rate:.1f} answers a second; {errors.total()} errors")


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--workers", type=int, default=1, help="web processes")
    options = parser.parse_args()
    use_test_database()
    for name, checkout in checkouts(options.baseline).items():
        print(f"{name + ': a leave turn, in ms':34}{'count':>6}{'median':>9}{'p95':>9}{'most':>9}", flush=True)
        measure(checkout, options.workers)


if __name__ == "__main__":
    main()
