"""The `speech_*` settings."""

from typing import Literal

from pydantic import BaseModel, Field, HttpUrl, PositiveInt, SecretStr


class SpeechSettings(BaseModel):
    speech_model: str = Field(default="openai/whisper-large-v3-turbo", min_length=1)
    """A hub name or a folder; with `speech_url`, the server's name for the model."""
    speech_device: Literal["auto", "cpu", "cuda"] = "auto"
    speech_url: HttpUrl | None = None
    speech_api_key: SecretStr | None = None
    speech_language: str | None = Field(default=None, pattern="^[a-z]{2,3}$")
    speech_glossary: tuple[str, ...] = ()
    speech_speakers: bool = True
    """Whether to tell speakers apart, where the voice encoder is installed."""
    speech_max_hours: PositiveInt = 6
