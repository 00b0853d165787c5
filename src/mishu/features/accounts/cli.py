"""`mishu token`, `mishu invite` and `mishu unbind`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from mishu.cli.options import User, named_person
from mishu.errors import MishuError, describe_invalid

if TYPE_CHECKING:
    from mishu.assistant import Assistant
    from mishu.features.accounts.components import AccountServices

tokens = typer.Typer(help="Create, list and revoke bearer tokens for the HTTP API.", no_args_is_help=True)


@contextmanager
def _opened() -> Iterator[tuple["Assistant", "AccountServices"]]:
    from mishu.assistant import open_assistant
    from mishu.features.accounts.components import account_services
    from mishu.settings import default_home

    with open_assistant(default_home()) as assistant:
        yield assistant, account_services(assistant)


@tokens.command()
def create(
    user: User,
    label: Annotated[str, typer.Option(help="What it is for.")] = "",
    days: Annotated[int | None, typer.Option(help="How long it works; by default, until it is revoked.")] = None,
    agent: Annotated[bool, typer.Option("--agent", help="Open only /mcp, where nothing can be confirmed.")] = False,
) -> None:
    """Print a token that acts as this person. It is not shown again."""
    from pydantic import ValidationError

    from mishu.company.roles import SYSTEM
    from mishu.features.accounts.tokens import TokenForm

    try:
        form = TokenForm(label=label, days=days, for_agent=agent)
    except ValidationError as error:
        raise MishuError(f"Bad option --{describe_invalid(error)}") from error
    with _opened() as (assistant, services):
        typer.echo(services.tokens.create(SYSTEM, named_person(assistant, user, "USER").id, form).token)


@tokens.command("list")
def list_tokens(user: Annotated[str | None, typer.Argument(help="Only this person's.")] = None) -> None:
    """List the tokens, one a line: number, owner, the days of creation, last use and expiry, label, and scope."""
    from mishu.company.roles import SYSTEM

    with _opened() as (assistant, services):
        zone = assistant.offices.main.zone
        for token in services.tokens.listed(SYSTEM, named_person(assistant, user, "USER").id if user else None):
            moments = token.created_at, token.used_at, token.expires_at
            days = [str(moment.astimezone(zone).date()) if moment else "-" for moment in moments]
            scope = "agent" if token.for_agent else "api"
            typer.echo("\t".join([str(token.id), token.person_id, *days, token.label, scope]))


@tokens.command()
def revoke(number: Annotated[int, typer.Argument(min=1, max=2**53, help="As `mishu token list` shows it.")]) -> None:
    """Stop a token from working, at once."""
    from mishu.company.roles import SYSTEM

    with _opened() as (_, services):
        services.tokens.revoke(SYSTEM, number)
    typer.echo(f"Revoked token {number}.")


def invite(user: User) -> None:
    """Print a one-time link with which this person sets a password, or a new one."""
    from mishu.company.roles import SYSTEM

    with _opened() as (assistant, services):
        invitation = services.links.invite(SYSTEM, named_person(assistant, user, "USER").id)
        site = assistant.settings.public_url or "http://127.0.0.1:8000"
    typer.echo(f"{site}/invitation/{invitation.secret}")


def unbind(user: User) -> None:
    """Forget this person's account at the sign-in provider, and end their sessions, tokens and chat links."""
    from mishu.company.roles import SYSTEM

    with _opened() as (assistant, services):
        person = named_person(assistant, user, "USER")
        services.sessions.unbind(SYSTEM, person.id)
    typer.echo(f"Unbound {person.id}. Their next sign-in through the provider binds again.")
