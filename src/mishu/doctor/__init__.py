"""The checks of `mishu doctor`."""

from collections.abc import Iterator
from contextlib import closing

from mishu.assistant import Assistant
from mishu.doctor import basics, encoders, model, services, speech, words
from mishu.doctor.check import Check, Checked, CheckResult, Installation
from mishu.errors import MishuError
from mishu.feature import features

# Nothing after one of these can be checked until it passes.
_FOUNDATIONS: dict[str, Check] = {
    "data folder": basics.data_folder,
    "settings": basics.settings,
}


def _checks() -> dict[str, Check]:
    shared: dict[str, Check] = {"database": basics.database, "directory": basics.directory, "words": words.words}
    shared |= {"storage": services.storage, "email": services.email}
    own = {subject: feature.load(check) for feature in features() for subject, check in feature.checks.items()}
    return _FOUNDATIONS | shared | own | {"model": model.model, "encoders": encoders.encoders, "speech": speech.speech}


def run_checks(installation: Installation) -> Iterator[tuple[str, CheckResult]]:
    with closing(installation):
        for subject, check in _checks().items():
            try:
                yield from ((subject, finding) for finding in check(installation))
            except MishuError as error:
                yield subject, CheckResult(str(error), "failed")
                if subject in _FOUNDATIONS:
                    return


def check_running_server(assistant: Assistant) -> Iterator[Checked]:
    for subject, finding in run_checks(Installation(assistant.home, lambda: assistant.settings)):
        yield Checked(subject=subject, verdict=finding.verdict, text=finding.text)
