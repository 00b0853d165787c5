// Announces the notices that come while a page is open, such as a reminder, and counts them on the bell.

import { element } from "./dom.js";
import { request } from "./request.js";
import { toast } from "./toast.js";

const EVERY_MS = 30_000;
const MOST = 50;

const bell = document.querySelector('.bar a[href="/notices"]');

async function check() {
  if (document.hidden) return;
  // A failure needs no message, since the next check tries again.
  const page = await request("GET", `/notices?size=${MOST}`).catch(() => null);
  const unread = page?.items.filter((notice) => !notice.is_read) ?? [];
  const count = bell.querySelector(".count");
  const added = unread.length - Number(count?.textContent ?? 0);
  if (added <= 0) return;
  (count ?? bell.appendChild(element("span", { className: "count" }))).textContent = unread.length;
  for (const notice of unread.slice(0, added)) toast(notice.title);
}

if (bell) {
  setInterval(check, EVERY_MS);
  document.addEventListener("visibilitychange", check);
}
