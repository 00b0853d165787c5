"""A person's own account, and tokens."""

from typing import Annotated

from fastapi import Path, Request, Response

from mishu.channels.messaging.accounts import CODE_MINUTES, ChatAccount, LinkCode
from mishu.channels.messaging.registry import PLATFORMS, PlatformName
from mishu.features.accounts.passwords import SHORTEST
from mishu.features.accounts.routes import TheServices
from mishu.features.accounts.tokens import NewToken, TokenForm, TokenView
from mishu.features.people.api import PersonView
from mishu.language.locale import Locale
from mishu.schemas import Form, Id
from mishu.web.access import Employee
from mishu.web.section import NavLink, WebSection

section = WebSection("account", NavLink("account", "/account", "person", place="person"))


class LanguageForm(Form):
    language: Locale | None


@section.api.get("/me")
def get_me(actor: Employee, services: TheServices) -> PersonView:
    return services.people.get(actor, actor.id)


@section.api.put("/me/language")
def set_notice_language(actor: Employee, services: TheServices, form: LanguageForm) -> PersonView:
    return services.people.set_language(actor, form.language)


@section.api.get("/me/chat-accounts")
def list_chat_accounts(actor: Employee, services: TheServices) -> list[ChatAccount]:
    return services.chat_accounts.listed(actor, actor.id)


@section.api.post("/me/link-code", status_code=201)
def create_link_code(actor: Employee, services: TheServices) -> LinkCode:
    """Create a one-time code that links an account on a chat platform to you."""
    return services.chat_accounts.create_code(actor, actor.id)


@section.api.delete("/me/chat-accounts/{platform}", status_code=204)
def unlink_chat_account(actor: Employee, services: TheServices, platform: PlatformName) -> None:
    services.chat_accounts.unlink(actor, actor.id, platform.value)


@section.api.get("/tokens")
def list_tokens(actor: Employee, services: TheServices, person: Id | None = None) -> list[TokenView]:
    """List your own tokens. An administrator may name another person."""
    return services.tokens.listed(actor, person or actor.id)


@section.api.post("/tokens", status_code=201)
def create_token(actor: Employee, services: TheServices, form: TokenForm) -> NewToken:
    return services.tokens.create(actor, actor.id, form)


@section.api.delete("/tokens/{token_id}", status_code=204)
def revoke_token(actor: Employee, services: TheServices, token_id: Annotated[int, Path(ge=1, le=2**53)]) -> None:
    """Revoke one of your own tokens. An administrator may revoke anyone's."""
    services.tokens.revoke(actor, token_id)


@section.pages.get("/account")
def account_page(request: Request, actor: Employee, services: TheServices) -> Response:
    return section.render(
        request,
        "account.html",
        me=services.people.get(actor, actor.id),
        tokens=services.tokens.listed(actor, actor.id),
        has_password=services.sessions.has_password(actor),
        shortest=SHORTEST,
        platforms=[PLATFORMS[name].title for name in services.chat_accounts.platforms],
        platform_titles={name: spec.title for name, spec in PLATFORMS.items()},
        chat_accounts=services.chat_accounts.listed(actor, actor.id),
        code_minutes=CODE_MINUTES,
    )
