"""What was said before this turn."""

from datetime import datetime

from mishu.immutable import immutable


@immutable
class Said:
    speaker: str
    at: datetime
    text: str
    reply: str = ""


@immutable
class Context:
    own: tuple[Said, ...] = ()
    """The person's latest messages in this session, oldest first."""
    condensed: str = ""
    """What they said earlier in the session."""
    others: tuple[Said, ...] = ()
    """In a group, other people's recent talk. It holds no reply, and no message that got a private one."""
    tone: str = ""
    """How the persona asks a model to sound."""
