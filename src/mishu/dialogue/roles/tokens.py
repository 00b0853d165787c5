"""The role encoder's input and the layout of its output, which training and reading must agree on."""

from mishu.dialogue.roles.interface import MentionRole, Screen
from mishu.encoders.tokenizer import END, START, Subword, SubwordTokenizer
from mishu.immutable import immutable
from mishu.language.folding import fold

ROLES = tuple(MentionRole)
# Each token has a score for each role, and then these three.
NO_MENTION, BEGINS_MENTION, BEGINS_REQUEST = range(len(ROLES), len(ROLES) + 3)
TOKEN_SCORES = BEGINS_REQUEST + 1

_SCREEN_WORDS = {Screen.NONE: "new", Screen.SEARCH: "list", Screen.SUBMITTED: "sent"}


@immutable
class MessageTokens:
    """A message as the encoder takes it. The tokens that are not part of the text have empty spans."""

    tokens: list[Subword]

    @classmethod
    def of(cls, text: str, screen: Screen, tokenizer: SubwordTokenizer) -> "MessageTokens":
        folded = fold(text)
        before = [START, *(token.id for token in tokenizer.split(_SCREEN_WORDS.get(screen, screen.value)))]
        # A token's span takes in the spaces before it, which belong to no mention.
        words = [
            Subword(id_, end - len(folded[start:end].lstrip()), end) for id_, start, end in tokenizer.split(folded)
        ]
        return cls([*(Subword(id_, 0, 0) for id_ in before), *words, Subword(END, len(text), len(text))])

    @property
    def ids(self) -> list[int]:
        return [token.id for token in self.tokens]

    def overlaps(self, start: int, end: int) -> list[int]:
        """For each token, how many of its characters lie in the span."""
        return [max(0, min(end, token.end) - max(start, token.start)) for token in self.tokens]
