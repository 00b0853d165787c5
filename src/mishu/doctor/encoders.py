"""Checks that the encoders load."""

from collections.abc import Iterator

from mishu.assistant import needed_encoders, open_encoders
from mishu.doctor.check import CheckResult, Installation
from mishu.encoders.loader import WITHOUT_ENCODERS, EncoderError


def encoders(installation: Installation) -> Iterator[CheckResult]:
    """Load each encoder that is cached, and for the others check their source without downloading them."""
    loader = open_encoders(installation.settings)
    if loader.is_off:
        yield CheckResult(f'`encoders` is "off", so {WITHOUT_ENCODERS}', "skipped")
        return
    for spec in needed_encoders():
        try:
            if loader.is_at_hand(spec):
                loader.load(spec)
                yield CheckResult(f"{spec.name} loads")
            else:
                yield CheckResult(f"{spec.name} is not downloaded yet: `mishu models fetch` does that now", "skipped")
        except EncoderError as error:
            yield CheckResult(error.with_effect(), "warning")
