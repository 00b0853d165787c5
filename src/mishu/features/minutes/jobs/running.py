"""Runs one job by its id. It is safe to call at any time, from any process, any number of times."""

import logging
import threading
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial

from mishu.encoders.loader import EncoderLoader
from mishu.errors import OutageError
from mishu.features.minutes.jobs.lease import InterruptedJobError, RunningJob
from mishu.features.minutes.merging import first_history, regenerated, use_meeting_title
from mishu.features.minutes.publishing import MinutesPublisher
from mishu.features.minutes.recordings import Recordings
from mishu.features.minutes.records import Findings, Line
from mishu.features.minutes.storage import AccessStore, MinutesStore, StoredLeases
from mishu.features.minutes.storage.sound import SoundStore
from mishu.features.minutes.stored import Fault, Minutes, MinutesEntry, MinutesError
from mishu.features.minutes.voices import with_speakers
from mishu.features.minutes.wording import WORDS
from mishu.immutable import immutable
from mishu.llm.interface import LanguageModel
from mishu.speech.interface import Diarizer, Hints, SpeechError, TranscribedSegment, Transcriber

logger = logging.getLogger(__name__)

# A job that kills its process, as by running out of memory, must not do so for ever.
_MOST_ATTEMPTS = 10


@immutable
class Runner:
    store: MinutesStore
    access: AccessStore
    leases: StoredLeases
    recordings: Recordings
    publisher: MinutesPublisher
    transcriber: Transcriber
    model: LanguageModel | None
    sound: SoundStore
    open_diarizer: Callable[[], Diarizer | None]
    encoders: EncoderLoader

    def run(self, minutes_id: str, stop: threading.Event | None = None) -> None:
        """Run the job from its last stored segment. Setting `stop` leaves the rest for a later call."""
        lease = RunningJob(self.leases, minutes_id, stop or threading.Event())
        if (attempts := lease.take()) is None:
            return
        with lease:
            try:
                if attempts > _MOST_ATTEMPTS:
                    raise MinutesError("crashed", "The job keeps ending its process: try a smaller speech_model")
                self._make(minutes_id, lease)
            except InterruptedJobError:
                return
            except OutageError as error:
                logger.warning("Minutes wait for the database. %s", error)
                return
            except Exception as error:
                lease.fail(_fault(error))
                _count_run("failed")
                return
        _count_run("done")
        self.publisher.publish(minutes_id)

    def _make(self, minutes_id: str, lease: RunningJob) -> None:
        if (entry := self.store.entry(minutes_id, None)) is None:
            raise InterruptedJobError
        names, earlier = self.access.likely_names(minutes_id), self.store.load(minutes_id)
        needs_transcript = entry.source.seconds is not None and earlier is None
        if needs_transcript:
            self._transcribe(entry, Hints(entry.brief.locale, tuple(names)), lease)
            entry = self._current(entry)
        if not (lines := self.store.lines(minutes_id)):
            raise MinutesError("no-speech", f"No speech found in {entry.source.name}")
        if needs_transcript:
            lines = self._with_speakers(entry, lines, lease)
        lease.report("writing", 0)
        made = Minutes(entry, self._findings(entry, lines, names, lease), lines)
        use_meeting_title(made, self.access.meeting_title(minutes_id))
        if earlier:
            made = regenerated(earlier, made, names)
        else:
            made.history = first_history(made)
        lease.report("writing", 1)
        if not self.store.save(made, with_lines=needs_transcript, announce=True):
            raise InterruptedJobError

    def _current(self, entry: MinutesEntry) -> MinutesEntry:
        if (current := self.store.entry(entry.id, None)) is None:
            raise InterruptedJobError
        return current

    def _transcribe(self, entry: MinutesEntry, hints: Hints, lease: RunningJob) -> None:
        if entry.sound_at:
            self._transcribe_so_far(entry, hints, lease)
            if lease.await_sound() or (entry := self._current(entry)).sound_at:
                raise InterruptedJobError
        lease.report("preparing", 0)
        if entry.source.is_in_pieces:
            entry = self._keep_as_one_file(entry)
        self.transcriber.prepare(partial(lease.report, "preparing"))
        lease.report("listening", _share(entry, entry.heard_until))
        _store_lines(self.transcriber.transcribe(self.recordings.path(entry), hints, entry.heard_until), entry, lease)

    def _transcribe_so_far(self, entry: MinutesEntry, hints: Hints, lease: RunningJob) -> None:
        try:
            self.transcriber.prepare(partial(lease.report, "preparing"))
            with self.sound.joined(entry.id) as path:
                _store_lines(self.transcriber.transcribe_so_far(path, hints, entry.heard_until), entry, lease)
        except SpeechError as error:
            # The meeting goes on. A fault that lasts is reported at its end.
            logger.info("A recording that is still going on was not transcribed: %s", error)

    def _keep_as_one_file(self, entry: MinutesEntry) -> MinutesEntry:
        with self.sound.joined(entry.id) as path:
            source = entry.source.model_copy(update={"seconds": self.transcriber.duration(path), "is_in_pieces": False})
            self.recordings.keep(entry, path)
        if not self.sound.drop_pieces(entry.id, source):
            self.recordings.remove(entry)
            raise InterruptedJobError
        return replace(entry, source=source)

    def _with_speakers(self, entry: MinutesEntry, lines: list[Line], lease: RunningJob) -> list[Line]:
        """Label the lines in one pass over the whole recording, so that no voiceprint has to be stored."""
        if (diarizer := self.open_diarizer()) is None:
            return lines
        lease.report("labelling", 0)
        turns = diarizer.turns(self.recordings.path(entry), lambda done: lease.report("labelling", _share(entry, done)))
        return with_speakers(lines, turns, WORDS[entry.brief.locale])

    def _findings(
        self, entry: MinutesEntry, lines: list[Line], names: Mapping[str, str], lease: RunningJob
    ) -> Findings:
        from mishu.features.minutes.extraction import take_minutes
        from mishu.features.minutes.extraction.model import TALK_ENCODER

        brief, header = entry.brief, entry.source.header
        encoder = self.encoders.wait_for(TALK_ENCODER) if brief.uses_encoder else None
        if self.model is None or not brief.uses_model:
            return take_minutes(lines, entry.day, brief.locale, header, names, encoder)
        from mishu.features.minutes.llm_extraction import take_minutes_with

        progress = partial(lease.report, "writing")
        return take_minutes_with(
            self.model, lines, entry.day, brief.locale, header, names, brief.instruction, progress, encoder
        )


def _count_run(outcome: str) -> None:
    # A chat starts sooner without the metrics library.
    from mishu.operations.metrics import JOB_RUNS

    JOB_RUNS.labels("make_minutes", outcome).inc()


def _share(entry: MinutesEntry, seconds: float) -> float:
    return min(seconds / entry.source.seconds, 1) if entry.source.seconds else 0


def _store_lines(segments: Iterable[TranscribedSegment], entry: MinutesEntry, lease: RunningJob) -> None:
    for segment in segments:
        lines = [Line(text=heard.text, start=heard.start, end=heard.end) for heard in segment.heard]
        lease.append(lines, segment.until, _share(entry, segment.until))


def _fault(error: Exception) -> Fault:
    if isinstance(error, MinutesError):
        return error.fault
    if isinstance(error, SpeechError):
        logger.info("A recording was not transcribed: %s", error)
        return Fault(code=error.code, message=str(error), details=error.details)
    logger.exception("Minutes could not be made")
    return Fault(code="crashed", message=f"The minutes could not be made: {error}")
