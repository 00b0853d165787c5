// Shows the preview of a booking, a move or a cancellation, and keeps the list of those invited.

import { byId, element } from "./dom.js";
import { toastOnNextPage } from "./toast.js";

const form = byId("booking-form")?.querySelector("form");

export const clockOf = (minutes) => new Date(minutes * 60_000).toISOString().slice(11, 16);
const minutesOf = (input) => input.valueAsNumber / 60_000;

function showPreview(source, { facts, warnings, confirmation }) {
  const dialog = byId(source.dataset.previews);
  for (const fact of dialog.querySelectorAll("[data-fact]")) {
    fact.textContent = facts[fact.dataset.fact] ?? "";
    fact.hidden = fact.previousElementSibling.hidden = !fact.textContent;
  }
  dialog.querySelector("[data-warnings]").textContent = warnings.join("\n");
  dialog.querySelector("[data-with]").hidden = !facts.attendees;
  for (const stale of dialog.querySelectorAll("input, .fault")) stale.remove();
  for (const [name, value] of Object.entries(confirmation)) {
    const input = element("input", { type: "hidden", name, value: JSON.stringify(value) });
    input.dataset.json = "";
    dialog.querySelector("form").append(input);
  }
  dialog.querySelector("[data-close]").onclick = () => source.closest("dialog")?.showModal();
  dialog.showModal();
}

/** Moves a colleague who was picked from the suggestions into the list of those invited. */
function invitePicked({ target: field, inputType }) {
  const picked = [...field.list.options].find((option) => option.value === field.value);
  // An id that is being typed may be the start of a longer one.
  if (!picked || (inputType && inputType !== "insertReplacementText")) return;
  let box = [...byId("invited").elements].find((each) => each.value === picked.value);
  if (!box) {
    box = element("input", { type: "checkbox", name: "attendees", value: picked.value });
    byId("invited").append(element("label", { className: "check" }, box, picked.label.split(" · ")[0]));
  }
  box.checked = true;
  field.value = "";
}

/** Keeps the meeting's length when its start is changed. */
function followStart() {
  const { starts, ends } = form.elements;
  let length;
  starts.addEventListener("focus", () => (length = minutesOf(ends) - minutesOf(starts)));
  starts.addEventListener("input", () => {
    if (length > 0 && starts.value) ends.value = clockOf(Math.min(minutesOf(starts) + length, 1440));
  });
}

document.addEventListener("answered", ({ target, detail }) => {
  if (target.dataset.previews) showPreview(target, detail);
  if (!("confirms" in target.dataset)) return;
  toastOnNextPage(target.dataset.toast);
  location.assign(detail.page);
});

if (form) {
  form.elements.invite.addEventListener("input", invitePicked);
  followStart();
}
