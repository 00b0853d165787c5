"""The `[smtp]` table of the settings."""

from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, FilePath, SecretStr, model_validator

from mishu.oauth import OAuthSettings

Security = Literal["starttls", "ssl", "none"]

_USUAL_PORTS: dict[Security, int] = {"starttls": 587, "ssl": 465, "none": 25}


class SmtpSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    host: str | None = None
    """Without a host no email is sent."""
    port: int | None = Field(default=None, ge=1, le=65535)
    security: Security = "starttls"
    ca_file: FilePath | None = None
    username: str | None = None
    password: SecretStr = SecretStr("")
    oauth: OAuthSettings | None = None
    """Signs `username` in with an access token, in place of the password."""
    sender: str | None = Field(default=None, pattern=r"^[^\r\n]+@[^\r\n]+$")

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if self.host and not self.sender:
            raise ValueError('a host needs a `sender`, such as "Mishu <mishu@example.com>"')
        if self.oauth and (not self.username or self.security == "none"):
            raise ValueError('`oauth` needs the mailbox in `username`, and a `security` other than "none"')
        return self

    @property
    def chosen_port(self) -> int:
        return self.port or _USUAL_PORTS[self.security]
