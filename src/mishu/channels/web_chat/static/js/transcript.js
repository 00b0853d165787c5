// The conversation on the screen.

import { drawCard } from "./card.js";
import { byId, element, icon } from "./dom.js";
import { assistant, words } from "./setup.js";

// This is not null, since null would let a yes confirm a preview that only another tab has shown.
const NOTHING_SEEN = "nothing";

export class Transcript {
  #log = byId("transcript");
  #welcome = byId("welcome");
  #onChoice;
  #onControl;
  #onDrawn;

  constructor({ onChoice, onControl, onDrawn }) {
    this.#onControl = onControl;
    this.#onDrawn = onDrawn;
    this.#onChoice = onChoice;
    for (const example of this.#welcome.querySelectorAll(".examples button")) {
      example.onclick = () => onChoice(example.textContent);
    }
  }

  get lastReplyId() {
    return this.#lastReply?.dataset.id ?? NOTHING_SEEN;
  }

  get #lastReply() {
    return [...this.#log.querySelectorAll("article")].at(-1);
  }

  /** Replaces what is shown. Screen readers stay quiet, as none of it is news. */
  restore(history) {
    this.#log.setAttribute("aria-live", "off");
    const answered = history.filter((past) => past.reply.kind !== "silent");
    const nodes = answered.flatMap(({ text, attachments, reply }) =>
      text || attachments.length || !reply.work ? [said(text, attachments), this.#draw(reply)] : [this.#draw(reply)],
    );
    this.#log.replaceChildren(...nodes);
    this.#updateControls();
    this.#revealLast();
  }

  /** Shows a message on its way. Call `upload` and `write` as it goes, then `answer` or `withdraw`. */
  begin(text, fileNames) {
    const bubble = said(text, fileNames);
    const bar = element("progress", { value: 0, ariaLabel: words.uploading });
    bubble.classList.add("pending");
    if (fileNames.length) bubble.append(bar);
    this.#log.setAttribute("aria-live", "polite");
    this.#log.append(bubble);
    this.#updateControls();
    this.#revealLast();
    // Screen readers get the reply once, when it is whole.
    const card = element("p", { className: "card" });
    const draft = element("div", { className: "reply writing", ariaHidden: "true" }, card);
    return {
      upload: (share) => (bar.value = share),
      write: (piece) => {
        bubble.classList.remove("pending");
        card.append(piece);
        if (!draft.isConnected) this.#log.append(draft);
        this.#revealLast();
      },
      answer: (reply) => {
        bar.remove();
        draft.remove();
        bubble.classList.remove("pending");
        if ("erased" in reply.data) while (bubble.previousSibling) bubble.previousSibling.remove();
        this.#log.append(this.#draw(reply));
        this.#updateControls();
        this.#revealLast();
      },
      withdraw: () => {
        draft.remove();
        bubble.remove();
        this.#updateControls();
      },
    };
  }

  /** Shows a reply that answers no message, such as finished minutes. */
  add(reply) {
    this.#log.setAttribute("aria-live", "polite");
    this.#log.append(this.#draw(reply));
    this.#updateControls();
    this.#revealLast();
  }

  #draw(reply) {
    const buttons = reply.choices.map((choice) =>
      element("button", { type: "button", onclick: (event) => this.#choose(event, choice) }, choice),
    );
    const node = element(
      "article",
      { className: "reply", lang: reply.language },
      element("span", { className: "for-readers" }, `${assistant}: `),
      drawCard(reply, this.#onControl, (event, choice) => this.#choose(event, choice)),
      buttons.length && element("div", { className: "choices" }, buttons),
    );
    Object.assign(node.dataset, { id: reply.id, kind: reply.kind });
    this.#onDrawn(reply, node);
    return node;
  }

  #choose(event, choice) {
    // A reply can come between the clicks of a double click, and put its own button under the second.
    if (event.detail <= 1) this.#onChoice(choice);
  }

  /** Enables only the newest reply's choices and controls, and only while nothing follows it. */
  #updateControls() {
    const last = this.#log.lastElementChild;
    for (const button of this.#log.querySelectorAll(".choices button, .by-hand")) button.disabled = !last.contains(button);
    // A form stays, hidden, while its message is on the way, so that a failure loses nothing.
    for (const form of this.#log.querySelectorAll("form")) form.hidden = !last.contains(form);
    this.#welcome.hidden = Boolean(last);
  }

  #revealLast() {
    // If the reply is taller than the window, a list shows its top, and anything else shows its buttons.
    const last = this.#log.lastElementChild;
    last?.scrollIntoView({ block: last.querySelector(".items") ? "start" : "end" });
  }
}

function said(text, fileNames) {
  return element(
    "div",
    { className: "said" },
    element("span", { className: "for-readers" }, `${words.you}: `),
    text && element("p", {}, text),
    fileNames.map((name) => element("p", { className: "said-file" }, icon("clip"), name)),
  );
}
