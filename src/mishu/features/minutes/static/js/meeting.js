// A meeting's page: citations lead to their line and their moment in the recording, and changes show in place.

import { byId } from "./dom.js";
import { refresh } from "./in-place.js";
import { clearMarks, fragment, markQuote } from "./quotes.js";
import { request } from "./request.js";

const POLL_MS = 1000;
const LONGEST_TURN_SECONDS = 60;
const player = byId("player");

function citedLine(cited) {
  const quote = cited.get("quote") ?? "";
  const line = byId(`line-${cited.get("line")}`);
  if (line) {
    markQuote(line.querySelectorAll("p"), quote);
    return line;
  }
  // The knowledge base quotes a turn with its speaker, and an action with its owner and deadline.
  const found =
    markQuote(document.querySelectorAll("#lines .quotable"), quote) ??
    markQuote(document.querySelectorAll("#findings .quotable"), quote.split(/[：:\n]/)[0]);
  return found?.closest("li");
}

async function turnTo(page) {
  history.replaceState(null, "", `?page=${page}${location.hash}`);
  await refresh();
}

/** Turns to the page of a long transcript that holds the cited line. */
async function turnToCited(cited) {
  const { pageSize, total } = byId("lines").dataset;
  let index = Number.parseInt(cited.get("line"));
  if (Number(total) <= Number(pageSize)) return;
  if (Number.isNaN(index) && cited.get("quote")) {
    const { transcript } = await request("GET", location.pathname);
    const opening = cited.get("quote").split("\n")[0];
    index = transcript.findIndex(({ speaker, text }) => text.includes(opening.replace(`${speaker}：`, "").replace(`${speaker}: `, "")));
  }
  if (index >= 0) await turnTo(Math.floor(index / pageSize) + 1);
}

async function jump(plays) {
  clearMarks();
  document.querySelector(".cited")?.classList.remove("cited");
  if (!byId("lines")) return;
  let line = citedLine(fragment());
  if (!line) {
    await turnToCited(fragment());
    line = citedLine(fragment());
  }
  if (!line) return;
  line.classList.add("cited");
  line.scrollIntoView({ block: "center" });
  line.focus({ preventScroll: true });
  if (!player || !line.dataset.start) return;
  player.currentTime = Number(line.dataset.start);
  // A browser may refuse to play, and then the player still stands at the moment.
  if (plays) player.play().catch(() => {});
}

function followPlayer() {
  const heard = [...byId("lines").children].findLast((line) => Number(line.dataset.start) <= player.currentTime);
  document.querySelector(".playing")?.classList.remove("playing");
  // The last line of a page is not the one heard for all the rest of the recording.
  const isPastPage = !heard?.nextElementSibling && byId("talk-pages") && player.currentTime - heard?.dataset.start > LONGEST_TURN_SECONDS;
  if (!isPastPage) heard?.classList.add("playing");
}

async function followWork(panel) {
  const path = `/work/${panel.dataset.work}?language=${document.documentElement.lang}`;
  const work = await request("GET", path).catch(() => null);
  if (work?.is_over) return location.reload();
  if (work) {
    panel.querySelector("span").textContent = `${work.label} ${Math.floor(work.share * 100)}%`;
    panel.querySelector("progress").value = work.share;
  }
  setTimeout(followWork, POLL_MS, panel);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#line=']");
  if (!link) return;
  event.preventDefault();
  history.replaceState(null, "", link.hash);
  jump(true);
});

// Turning the page in place keeps the recording playing.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("#talk-pages a");
  if (!link) return;
  event.preventDefault();
  history.replaceState(null, "", location.pathname);
  await turnTo(new URL(link.href).searchParams.get("page"));
  byId("lines").firstElementChild.focus();
});

// A change that named the version that it was made to can be undone.
document.addEventListener("answered", ({ target }) => {
  const version = target.dataset.api?.match(/\?version=(\d+)$/)?.[1];
  const offer = byId("undo");
  offer.hidden = !version;
  if (version) offer.dataset.api = `DELETE ${offer.dataset.path}/revisions/${version}`;
});

addEventListener("hashchange", () => jump(false));
player?.addEventListener("timeupdate", followPlayer);
if (byId("work")) followWork(byId("work"));
jump(false);
