// Lays the rooms' day out on its hours, and opens the booking form at the free time that is pressed.

import { clockOf } from "./booking.js";
import { byId } from "./dom.js";
import { fillValues } from "./values.js";

const ROW_MINUTES = 5;
const STEP_MINUTES = 30;
const USUAL_MINUTES = 60;
const MORNING = 9 * 60;

const plan = byId("room-plan");
const bounds = ({ dataset }) => [Number(dataset.from), Number(dataset.to)];

function layOut() {
  const [opens, closes] = bounds(plan);
  plan.style.setProperty("--rows", (closes - opens) / ROW_MINUTES);
  for (const item of plan.querySelectorAll("li[data-from]")) {
    const [first, last] = bounds(item).map((minute) => Math.round((minute - opens) / ROW_MINUTES) + 1);
    item.style.gridRow = `${first} / ${Math.max(last, first + 1)}`;
  }
}

function book({ target, clientY, detail: clicks }) {
  const slot = target.closest("button.free");
  if (!slot) return;
  const [from, to] = bounds(slot.parentElement);
  const { top, height } = slot.getBoundingClientRect();
  // On a phone the day is a list, in which the place of a press says nothing about the time.
  const isToScale = clicks && plan.querySelector(".hours").offsetHeight;
  const pressed = isToScale ? from + ((clientY - top) / height) * (to - from) : Math.min(MORNING, to - USUAL_MINUTES);
  const start = Math.max(from, Math.floor(Math.min(pressed, to - 1) / STEP_MINUTES) * STEP_MINUTES);
  const times = { starts: clockOf(start), ends: clockOf(Math.min(start + USUAL_MINUTES, to)) };
  fillValues(byId("booking-form").querySelector("form"), { day: plan.dataset.day, room: slot.dataset.room, ...times });
  byId("booking-form").querySelector(".fault")?.remove();
  byId("booking-form").showModal();
}

if (plan) {
  layOut();
  plan.addEventListener("click", book);
}
