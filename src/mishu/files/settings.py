"""The `[storage]` table of the settings."""

from typing import Literal, Self
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, SecretStr, model_validator

# Alibaba OSS and Tencent COS refuse a bucket that is named in the path.
_VIRTUAL_ONLY = (".aliyuncs.com", ".myqcloud.com")


class StorageSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    bucket: str | None = Field(default=None, pattern=r"^[\w.-]+$")
    """Without a bucket, files stay in the data folder."""
    prefix: str = ""
    url: str | None = Field(default=None, pattern=r"^https?://[^\s@]+$")
    region: str | None = None
    addressing: Literal["auto", "virtual", "path"] = "auto"
    """Whether the bucket is named in the host or in the path."""
    access_key: str | None = None
    secret_key: SecretStr = SecretStr("")

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if self.url and not self.bucket:
            raise ValueError("a url needs a `bucket`")
        if bool(self.access_key) != bool(self.secret_key):
            raise ValueError("`access_key` and `secret_key` go together")
        return self

    @property
    def addressing_style(self) -> Literal["virtual", "path"] | None:
        """The style to use, or None to leave it to boto3."""
        if self.addressing != "auto":
            return self.addressing
        return "virtual" if (urlsplit(self.url or "").hostname or "").endswith(_VIRTUAL_ONLY) else None
