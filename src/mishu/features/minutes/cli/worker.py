"""`mishu worker`."""

from contextlib import ExitStack
from typing import Annotated

import typer

from mishu.cli.options import ModelOption, ModelUrlOption, choose_assistant
from mishu.errors import MishuError


def worker(
    model: ModelOption = None,
    model_url: ModelUrlOption = None,
    metrics_port: Annotated[int | None, typer.Option(min=0, max=65535, help="Serve Prometheus metrics here.")] = None,
    metrics_host: Annotated[str, typer.Option(help="Any but loopback needs metrics_token.")] = "127.0.0.1",
) -> None:
    """Make minutes and run the scheduled jobs, for servers that have a broker."""
    from mishu.features.minutes.components import minutes_service
    from mishu.features.minutes.jobs.broker import Broker
    from mishu.features.minutes.settings import MinutesSettings
    from mishu.jobs.registered import running_jobs
    from mishu.operations.logs import start_logging
    from mishu.operations.metrics import serving_metrics

    with choose_assistant(False, None, model, model_url) as assistant, ExitStack() as running:
        settings = assistant.settings
        if not settings.broker_url:
            raise MishuError("Set broker_url, as in redis://127.0.0.1:6379/0. Without it, `mishu serve` runs the jobs")
        start_logging(settings)
        if metrics_port is not None:
            port = running.enter_context(serving_metrics(metrics_host, metrics_port, settings.metrics_token))
            typer.echo(f"Metrics are at http://{metrics_host}:{port}/metrics")
        with running_jobs(assistant, is_worker=True):
            Broker(settings.broker_url).work(
                minutes_service(assistant).runner.run,
                settings.of(MinutesSettings).minutes_workers,
                lambda: typer.echo("The worker is ready (Ctrl-C stops it)"),
            )
