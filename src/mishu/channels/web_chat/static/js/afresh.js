// Lets a page open with an empty conversation, without erasing it or losing sight of unfinished work.

import { fetchSubjects, postMessage } from "./api.js";
import { newId } from "./dom.js";

/** Gives the exchanges from the earliest unfinished one on. If there is none, closes the subjects that are open. */
export async function unfinishedPart(history, thread) {
  if (!history.length) return history;
  const subjects = await fetchSubjects(thread);
  const latest = new Map(history.filter(({ reply }) => reply.work).map(({ reply }) => [reply.work.id, reply.work]));
  const working = history.findIndex(({ reply }) => reply.work && !latest.get(reply.work.id).is_over);
  // A subject with no page of its own yet, such as a file, is waiting for an answer.
  const waiting = subjects.some(({ link }) => !link) ? history.findLastIndex(({ attachments }) => attachments.length) : -1;
  const starts = [working, waiting].filter((index) => index >= 0);
  if (starts.length) return history.slice(Math.min(...starts));
  for (const { link, label, buttons: [close] } of subjects) {
    if (link && close) await postMessage({ id: newId(), thread, text: `${close.label} · ${label}`, control: close.control });
  }
  return [];
}
