// Draws any reply from its card, or from its text when it has none.

import { fileUrl } from "./api.js";
import { editButton } from "./by-hand.js";
import { element, fileFace, icon } from "./dom.js";
import { words } from "./setup.js";

const TITLE_ICONS = { preview: "file", submitted: "done", rejected: "stop", results: "search", minutes: "minutes" };
const WEB_ADDRESS = /^https?:\/\//i;

export function drawCard({ card, kind, text }, onControl, onChoice) {
  if (!card) return element("div", { className: "card" }, element("p", {}, text));
  const isRelated = kind === "unknown" && card.body;
  const titleIcon = isRelated ? "warning" : TITLE_ICONS[kind];
  return element(
    "div",
    { className: isRelated ? "card related" : "card" },
    card.notices.map((notice) => element("p", { className: "notice" }, notice)),
    card.title &&
      element(
        "div",
        { className: "card-head" },
        element("h2", { className: "title" }, titleIcon && icon(titleIcon), card.title),
        card.form && editButton(card.form, onControl),
        card.link && element("a", { className: "button small", href: card.link }, words["open-link"]),
      ),
    card.body && element("p", { className: "body" }, marked(card.body, card.key_words ?? [])),
    list("ul", "filters", card.filters, (each) => filter(each, onControl)),
    list("dl", "rows", card.rows, row),
    list("ul", "items", card.items, (each) => item(each, onChoice)),
    list("div", "files", card.files, tile),
    card.download && download(card.download),
    list("ul", "sources", card.sources, source),
    list("ul", "warnings", card.warnings, (text) => element("li", { className: "warning" }, icon("warning"), text)),
    card.footer && element("p", { className: "footer" }, card.footer),
  );
}

const list = (tag, className, entries, draw) => entries.length && element(tag, { className }, entries.map(draw));

function marked(text, keyWords) {
  if (!keyWords.length) return text;
  const escaped = [...keyWords].sort((a, b) => b.length - a.length).map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const edge = "(?!(?<=[A-Za-z])[A-Za-z]|(?<=\\d)\\d)";
  const pieces = text.split(new RegExp(`${edge}(${escaped.join("|")})${edge}`));
  return pieces.map((piece, number) => (number % 2 ? element("mark", {}, piece) : piece));
}

function filter({ label, value, removal }, onControl) {
  const ariaLabel = `${words["remove-filter"]} ${label}`;
  const properties = { type: "button", className: "by-hand", ariaLabel, onclick: () => onControl(removal, ariaLabel) };
  return element("li", {}, element("b", {}, label), value, removal && element("button", properties, icon("close")));
}

function row({ label, value, mark, mark_label }) {
  return element(
    "div",
    { className: `row ${mark ?? ""}` },
    element("dt", {}, label),
    element("dd", {}, value, mark && element("span", { className: "mark" }, mark_label)),
  );
}

function item({ title, details, tags, struck, number, choice }, onChoice) {
  const name = element(struck ? "s" : "b", {}, title);
  return element(
    "li",
    { className: number ? "numbered" : "" },
    number && element("span", { className: "number" }, `${number}`),
    choice ? element("button", { type: "button", className: "opens", onclick: (event) => onChoice(event, choice) }, name) : name,
    tags.map((tag) => element("span", { className: "tag" }, tag)),
    list("p", "details", details, (detail) => element("span", {}, detail)),
  );
}

function addressOf({ quote, document: name, link, line }) {
  if (link) return `${link}#${new URLSearchParams({ line, quote })}`;
  return name && `/source?${new URLSearchParams({ name })}#${new URLSearchParams({ quote })}`;
}

function source(cited) {
  const { label, quote, url } = cited;
  const href = addressOf(cited);
  const original = WEB_ADDRESS.test(url) && { href: url, title: url, target: "_blank", rel: "noreferrer" };
  return element(
    "li",
    {},
    quote && !cited.is_in_body && element("blockquote", {}, quote),
    element("cite", {}, icon("file"), href ? element("a", { href }, label) : label, original && element("a", original, words["open-original"])),
  );
}

function download({ name, text, is_base64 }) {
  const content = is_base64 ? Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0)) : text;
  // With its own media type, the file could run as a page of ours when opened in a tab.
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  return element("a", { className: "download", href, download: name }, icon("save"), name);
}

function tile(file) {
  return element(
    "a",
    { className: "tile", href: fileUrl(file), target: "_blank", title: file.name },
    fileFace(file.media_type.startsWith("image/") && `${fileUrl(file)}/thumbnail`),
    element("span", { className: "file-name" }, file.name),
  );
}
