"""`mishu serve`."""

from contextlib import nullcontext
from functools import partial
from typing import Annotated

import typer

from mishu.cli.options import DemoOption, ModelOption, ModelUrlOption, NowOption, choose_assistant


def serve(
    demo: DemoOption = False,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    host: Annotated[str, typer.Option(help="The address to listen on. The demo takes only loopback.")] = "127.0.0.1",
    now: NowOption = None,
    model: ModelOption = None,
    model_url: ModelUrlOption = None,
    workers: Annotated[int, typer.Option(min=1, max=64, help="Web processes. Each uses one core at most.")] = 1,
) -> None:
    """Serve the web app and the HTTP API, and run the chat platforms that are set up."""
    from mishu.assistant import needed_encoders
    from mishu.cli.web_app import START_UP_LINES, open_app, open_in_child, serving
    from mishu.jobs.registered import running_jobs
    from mishu.operations.metrics import shared_with_children
    from mishu.web import server

    if demo:
        server.require_loopback(host)
    # The port is bound first, so that a second start fails before it can reseed the demo that the first is serving.
    with server.listening(host, port, workers) as listeners, shared_with_children() if workers > 1 else nullcontext():
        listener, choose = listeners[0], partial(choose_assistant, demo, now, model, model_url)
        with serving(choose()) as assistant, running_jobs(assistant):
            url, hosts = server.url_of(listener), server.loopback_names(listener) if demo else None
            typer.echo(f"Mishu{' demo' if demo else ''} is at {url} (Ctrl-C stops it)")
            for lines in () if demo else START_UP_LINES.call(assistant, assistant.settings.public_url or url):
                for line in lines:
                    typer.echo(line)
            assistant.encoders.announce = typer.echo
            assistant.encoders.fetch_in_background(needed_encoders())
            if workers == 1:
                server.run(open_app(assistant, demo, hosts), listener)
            else:
                server.run_several(partial(open_in_child, choose, demo, hosts), listeners)
