"""`mishu backup` and `mishu restore`."""

import signal
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

_warn = partial(typer.echo, err=True)


def backup(
    target: Annotated[Path, typer.Argument(help="A new zip file, or a folder to put one in, named by the time.")],
) -> None:
    """Save the database, the files and the settings. The server may go on running."""
    from mishu.cli.backup.saving import back_up
    from mishu.settings import default_home

    # SIGTERM from a service manager acts like Ctrl-C, so that the partial file is removed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if target.is_dir():
        target /= f"mishu-{datetime.now(UTC):%Y%m%dT%H%M%SZ}.zip"
    typer.echo(f"Saved {back_up(default_home(), target, _warn).summary} in {target}")


def restore(
    source: Annotated[Path, typer.Argument(help="A file that `mishu backup` made.")],
    send_queued: Annotated[
        bool,
        typer.Option(
            "--send-queued",
            help="Send the mail and chat messages that were waiting in the backup.",
        ),
    ] = False,
) -> None:
    """Load a backup into an empty database, which may be of another kind."""
    from mishu.cli.backup import restoring
    from mishu.settings import default_home

    manifest = restoring.restore(default_home(), source, _warn, send_queued)
    typer.echo(f"Restored {manifest.summary}, as of {manifest.made_at:%Y-%m-%d %H:%M %Z}")
