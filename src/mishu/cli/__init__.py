"""The `mishu` command."""

import gc
import sys

from mishu.errors import MishuError

# Python's default of 700 makes it search the libraries' objects over and over, which is an eighth of a start.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # The features' commands import this package, so it cannot import them as it loads.
    from mishu.cli.commands import app

    try:
        app()
    except MishuError as error:
        sys.exit(f"mishu: {error}")
