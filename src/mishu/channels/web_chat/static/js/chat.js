// A chat: sends what the person writes, picks or changes by hand, and shows the reply.

import { unfinishedPart } from "./afresh.js";
import { fetchConversations, fetchHistory, postMessage } from "./api.js";
import { Composer } from "./composer.js";
import { Conversations } from "./conversations.js";
import { byId, newId, remembered } from "./dom.js";
import { refreshParts } from "./parts.js";
import { conversation, person, startsAfresh, words } from "./setup.js";
import { refusedFiles } from "./refused-files.js";
import { showSubjects } from "./subjects.js";
import { Transcript } from "./transcript.js";
import { Works } from "./work.js";

const REFUSALS = { 401: "reload-needed", 409: "reload-needed", 413: "too-long" };
const CHAT_KEY = `mishu:${person}:${conversation}`;
const THREAD_KEY = `mishu-thread:${person}:${conversation}`;

const operate = (control, text) => send({ text, control });
const works = new Works(collect);
const transcript = new Transcript({
  onChoice: (text) => send({ text }),
  onControl: operate,
  onDrawn: (reply, node) => works.notice(reply, node),
});
const composer = new Composer((text, files) => send({ text, files }, () => composer.clear(text, files)));
const conversations = byId("conversations") && new Conversations(command);

// The named conversation on this tab's screen. Every call names it, since another tab may have opened another.
let thread = null;
let busy = false;
let refreshed = Promise.resolve();
// The last message that got no reply. Sent again, it keeps its id, so it takes effect once.
let unanswered = null;

/** Runs one action at a time, then refreshes the subjects and the conversation list. Gives false if busy. */
async function exclusively(act) {
  if (busy) return false;
  byId("composer").ariaBusy = busy = true;
  try {
    return await act();
  } finally {
    // The next turn can start before this refresh ends, so refreshes are queued to keep them in order.
    busy = false;
    await (refreshed = refreshed.then(() => Promise.allSettled([showSubjects(thread, operate), conversations?.show(thread)])));
    byId("composer").ariaBusy = busy;
  }
}

function messageFor({ text, files = [], control }) {
  const sameFiles = unanswered?.files.length === files.length && files.every((file, n) => file === unanswered.files[n]);
  const id = sameFiles && unanswered.thread === thread && unanswered.text === text.trim() ? unanswered.id : newId();
  return { id, thread, text: text.trim(), files, control, seen: transcript.lastReplyId };
}

const reportFailure = (error) => composer.report(words[REFUSALS[error.status] ?? "send-failed"]);

const isGone = (reply) => reply.data.error === "conversation_gone";

function send(content, onAccepted) {
  return exclusively(async () => {
    if (!thread) return composer.report(words["load-failed"]);
    const message = (unanswered = messageFor(content));
    const turn = transcript.begin(message.text, message.files.map((file) => file.name));
    composer.report("");
    composer.focus();
    try {
      const reply = await postMessage(message, turn);
      unanswered = null;
      if (reply.kind !== "error") onAccepted?.();
      else composer.detach(refusedFiles(reply, message.files));
      turn.answer(reply);
      await follow(reply);
    } catch (error) {
      turn.withdraw();
      reportFailure(error);
    }
  });
}

/** Sends a command from the conversation list, without showing it in the transcript. */
function command(text) {
  return exclusively(async () => {
    try {
      let reply = await postMessage({ id: newId(), thread, text });
      if (isGone(reply) && text.startsWith("/switch")) reply = await postMessage({ id: newId(), text });
      composer.report("conversation" in reply.data ? "" : (reply.card?.title ?? reply.text));
      composer.focus();
      await follow(reply);
    } catch (error) {
      reportFailure(error);
    }
  });
}

/** Fetches and shows finished work. Gives false if it must be tried again, as while a message is being sent. */
function collect(id) {
  return exclusively(async () => {
    const reply = await postMessage({ thread, collects: id }).catch(() => null);
    if (!reply) return false;
    transcript.add(reply);
    await follow(reply);
    return true;
  });
}

async function follow(reply) {
  if (isGone(reply)) await replaceDeleted(reply);
  // A command such as /switch has led to another conversation.
  if ("conversation" in reply.data) await load(reply.data.conversation.id);
  // A part of the page may show what a skill changes.
  if (document.querySelector(`[data-changed-by="${reply.skill}"]`)) await refreshParts();
}

/** Opens a new conversation in place of a deleted one, and keeps the unsent text and files. */
async function replaceDeleted(refusal) {
  const { data } = await postMessage({ id: newId(), text: "/new" });
  if (data.conversation) await load(data.conversation.id, { keepUnsent: true });
  composer.report(refusal.text);
}

/** Shows that conversation, or else the one used last. If it fails, the tab stays with what it shows. */
async function load(wanted, { keepUnsent = !thread } = {}) {
  try {
    const [{ id }] = await fetchConversations(wanted);
    const history = await fetchHistory(id);
    transcript.restore(startsAfresh && !thread ? await unfinishedPart(history, id) : history);
    if (id === thread) return;
    thread = id;
    remembered((storage) => storage.setItem(THREAD_KEY, id));
    await composer.open(`${CHAT_KEY}:${id}`, keepUnsent);
  } catch {
    composer.report(words["load-failed"]);
  }
}

if (byId("choose")) byId("choose").onclick = () => byId("picker").click();
await exclusively(() => load(remembered((storage) => storage.getItem(THREAD_KEY))));
// The notice of an agent's request leads here. The address is reset, so that a reload does not open the next one.
if (location.search === "?review") {
  history.replaceState(null, "", location.pathname);
  await send({ text: "/review" });
}
