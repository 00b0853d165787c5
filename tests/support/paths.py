"""Files that tests in several folders read."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
RECORDING = ROOT / "tests/speech/meeting.ogg"
THREE_VOICES = ROOT / "tests/speech/three-voices.ogg"
TRANSCRIPT = ROOT / "tests/features/minutes/meetings/office-move.txt"
RELEASES = ROOT / "tests/cli/backup/releases"
