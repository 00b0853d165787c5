"""The `mishu` command."""

import os
import sys

from mishu.cli.collector import skip_last_collections, starting
from mishu.errors import MishuError


def main() -> None:
    # Mishu uses no plugin of pydantic's, and looking for them reads every installed package's metadata.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # The features' commands import this package, so it cannot import them as it loads.
    with starting():
        from mishu.cli.commands import app

    try:
        app()
    except MishuError as error:
        sys.exit(f"mishu: {error}")
    finally:
        skip_last_collections()
