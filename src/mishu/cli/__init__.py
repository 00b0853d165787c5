"""The `mishu` command."""

import sys

from mishu.cli.collector import starting
from mishu.errors import MishuError


def main() -> None:
    # The features' commands import this package, so it cannot import them as it loads.
    with starting():
        from mishu.cli.commands import app

    try:
        app()
    except MishuError as error:
        sys.exit(f"mishu: {error}")
