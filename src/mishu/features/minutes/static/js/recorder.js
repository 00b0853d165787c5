// Records a meeting through the microphone, and shows its words as the server transcribes them.

import { byId, element } from "./dom.js";
import { LiveUpload } from "./live-upload.js";
import { conversation, person } from "./setup.js";
import { keptFiles } from "./unsent.js";

// This is plenty for speech, and makes an hour about 14 MB.
const BITS_A_SECOND = 32_000;
const SEND_MS = 2000;
// The recording stops this long before the server's limit, which would refuse all of it.
const MARGIN_MS = 60_000;
const KEY = `mishu:${person}:${conversation}:recording`;

const button = byId("record");
const panel = byId("live");
const words = panel.dataset;
let recorder = null;
let isUnsent = false;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function tell(text) {
  panel.hidden = false;
  if (panel.firstElementChild.textContent !== text) panel.firstElementChild.textContent = text;
}

function show(lines) {
  if (!lines.length) return;
  panel.lastElementChild.append(...lines.map(({ text }) => element("li", {}, text)));
  panel.scrollTop = panel.scrollHeight;
}

function offerMinutes(upload, label) {
  if (upload.isFull) tell(words.full);
  if (!upload.id) return;
  panel.hidden = false;
  panel.lastElementChild.append(element("li", {}, element("a", { href: `/minutes/${upload.id}` }, label)));
  panel.scrollTop = panel.scrollHeight;
}

/** Sends until the recording is over and the server has all that it takes. */
async function keepSending(upload, isOver, stop) {
  for (; ; await pause(SEND_MS)) {
    const [isLast, id] = [isOver(), upload.id];
    try {
      const lines = await upload.send(isLast);
      if (isLast) return;
      if (upload.id !== id) panel.lastElementChild.replaceChildren();
      if (upload.isFull) stop();
      tell(upload.isFull ? words.full : words.live);
      show(lines);
    } catch (error) {
      tell(error.status ? `${error.message} ${words.unsent}` : words.unsent);
    }
  }
}

function record(stream) {
  const upload = new LiveUpload(KEY, Date.now());
  recorder = new MediaRecorder(stream, { audioBitsPerSecond: BITS_A_SECOND });
  recorder.ondataavailable = ({ data }) => {
    upload.add(data);
    const elapsed = Date.now() - upload.started;
    byId("recorded").textContent = new Date(elapsed).toISOString().slice(11, 19);
    if (elapsed > words.hours * 3_600_000 - MARGIN_MS) recorder?.stop();
  };
  recorder.onstop = () => {
    recorder = null;
    Object.assign(button, { ariaPressed: "false", disabled: true });
    for (const track of stream.getTracks()) track.stop();
  };
  recorder.start(1000);
  byId("recorded").textContent = "00:00:00";
  button.ariaPressed = "true";
  // The lock tells other tabs that this recording is still going on.
  navigator.locks.request(`${KEY}:${upload.started}`, async () => {
    isUnsent = true;
    await keepSending(upload, () => !recorder, () => recorder?.stop());
    isUnsent = button.disabled = false;
    // Opening the minutes would take away the reason why the recording stopped.
    if (upload.isFull) offerMinutes(upload, words.openKept);
    else if (upload.id) location.assign(`/minutes/${upload.id}`);
  });
}

/** Sends the rest of a recording that a closed or crashed tab left behind. */
async function recover(started) {
  const kept = (await keptFiles(KEY)).filter(({ id }) => id[0] === started);
  const pieces = kept.filter(({ id }) => id[1]).map(({ file }) => file);
  const upload = new LiveUpload(KEY, started, pieces, kept.find(({ id }) => !id[1])?.file);
  await keepSending(upload, () => true);
  offerMinutes(upload, words.recovered);
}

addEventListener("beforeunload", (event) => isUnsent && event.preventDefault());
button.onclick = async () => {
  if (recorder) return recorder.stop();
  button.disabled = true;
  try {
    // Browsers offer the microphone only over HTTPS and on localhost.
    record(await navigator.mediaDevices.getUserMedia({ audio: true }));
  } catch {
    tell(words.noMicrophone);
  }
  button.disabled = false;
};

for (const started of new Set((await keptFiles(KEY)).map(({ id }) => id[0]))) {
  await navigator.locks.request(`${KEY}:${started}`, { ifAvailable: true }, (isFree) => isFree && recover(started));
}
