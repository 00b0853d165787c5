"""`python -m training`, run from the repository's root."""

from pathlib import Path
from typing import Annotated

import typer

from mishu.dialogue.roles.encoder import ROLE_ENCODER
from mishu.features.minutes.extraction.model import TALK_ENCODER
from mishu.search.reader import READER

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, no_args_is_help=True)


@app.callback()
def main() -> None:
    """Train an adapter from the data in training/, and replace the one that Mishu ships."""


@app.command()
def roles(
    epochs: Annotated[int, typer.Option(min=0, help="0 only measures the shipped adapter, and needs no torch.")] = 10,
) -> None:
    """Train the encoder of intents and roles, and measure it on the held-out files."""
    from training.roles.report import report

    if epochs:
        from training.adapters import base_folder
        from training.roles.train import train

        train(base_folder(ROLE_ENCODER.base), ROLE_ENCODER.adapter, epochs)
    report(ROLE_ENCODER)


@app.command()
def reader(
    public: Annotated[
        Path | None, typer.Argument(exists=True, help="The folder of public sets. Without it, this only measures.")
    ] = None,
    epochs: Annotated[int, typer.Option(min=1)] = 2,
) -> None:
    """Train the reader that judges answers, and measure it on the held-out files."""
    if public:
        from training.adapters import base_folder
        from training.reader.train import train

        train(base_folder(READER.base), READER.adapter, public, epochs)
    from training.reader.report import report

    report(READER)


@app.command()
def meetings(
    epochs: Annotated[int, typer.Option(min=0, help="For the network on the encoder. 0 leaves it as it is.")] = 18,
    spelling_epochs: Annotated[int, typer.Option(min=0, help="For the network on spelling alone.")] = 7,
    resume: Annotated[bool, typer.Option(help="Train the encoder's network on from the shipped weights.")] = False,
) -> None:
    """Train the reading of meetings, and measure its minutes on the held-out files."""
    if epochs or spelling_epochs:
        from training.adapters import base_folder
        from training.meetings.train import train

        if spelling_epochs:
            train(None, spelling_epochs, resume=False)
        if epochs:
            train(base_folder(TALK_ENCODER.base), epochs, resume)
    from training.meetings.report import report

    report()


app()
