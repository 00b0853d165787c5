// The list of conversations. Each change to it is one of the chat's own commands.

import { fetchConversations } from "./api.js";
import { byId, element, icon } from "./dom.js";
import { confirmed } from "./forms.js";
import { words } from "./setup.js";

const WHEN = new Intl.DateTimeFormat(document.documentElement.lang, {
  month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", hourCycle: "h23",
});

// Exports, errors and /switch know a conversation by its number, which also tells cleared ones apart.
const numbered = (id) => `${words["conversation-numbered"]} ${id}`;
const nameOf = ({ id, title, last_at }) => title || (last_at ? numbered(id) : words["new-conversation"]);

export class Conversations {
  #command;

  constructor(command) {
    this.#command = (text) => {
      byId("conversations").togglePopover(false);
      return command(text);
    };
    byId("new-conversation").onclick = () => this.#command("/new");
    byId("renaming").onsubmit = ({ target }) => void this.#command(`/rename ${target.elements.title.value}`);
  }

  async show(thread) {
    const listed = await fetchConversations(thread);
    byId("conversation-list").replaceChildren(...listed.map((each) => this.#draw(each)));
    byId("conversation-title").textContent = nameOf(listed[0]);
  }

  #draw({ id, title, tags, last_at, current }) {
    const name = nameOf({ id, title, last_at });
    const details = [name !== numbered(id) && numbered(id), last_at && WHEN.format(new Date(last_at)), ...tags.map((tag) => `#${tag}`)].filter(Boolean);
    const tool = (label, picture, onclick) =>
      element("button", { type: "button", className: "tool", ariaLabel: `${label} ${name}`, title: label, onclick }, icon(picture));
    const remove = async () => (await confirmed(words["delete-conversation"])) && this.#command(`/delete ${id}`);
    return element(
      "li",
      { ariaCurrent: current ? "true" : null },
      element(
        "button",
        { type: "button", className: "open", onclick: () => this.#command(`/switch ${id}`) },
        element("span", {}, name),
        element("small", {}, details.join(" · ")),
      ),
      current && tool(words.rename, "pencil", () => this.#rename(title)),
      tool(words.delete, "trash", remove),
    );
  }

  #rename(title) {
    byId("renaming").querySelector("input").value = title;
    byId("renaming").showModal();
  }
}
