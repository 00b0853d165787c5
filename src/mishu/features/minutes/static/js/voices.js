// Plays the sample of a speaker who is yet to be named, and keeps the names that are typed but not saved.

import { byId } from "./dom.js";

const player = byId("player");
const typed = new Map();
let sample = null;

byId("voices").addEventListener("click", ({ target }) => {
  const times = target.closest("[data-sample]")?.dataset.sample;
  if (!times) return;
  sample = times.split(" ").map(Number);
  player.currentTime = sample[0];
  player.play().catch(() => {});
});

player.addEventListener("timeupdate", () => {
  if (!sample || (player.currentTime >= sample[0] - 1 && player.currentTime < sample[1])) return;
  // Far from the sample's end, the person has moved the player themselves.
  if (Math.abs(player.currentTime - sample[1]) < 1) player.pause();
  sample = null;
});

// Saving one name draws the whole list anew.
byId("voices").addEventListener("input", ({ target }) => typed.set(target.id, target.value));
new MutationObserver(() => {
  for (const [id, value] of typed) if (byId(id)) byId(id).value = value;
}).observe(byId("voices"), { childList: true });
