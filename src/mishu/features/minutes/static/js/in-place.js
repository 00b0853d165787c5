// Shows a change in place once the server has taken it.

import { byId } from "./dom.js";
import { refreshParts } from "./parts.js";

export async function refresh() {
  byId("main").ariaBusy = "true";
  await refreshParts();
  byId("main").ariaBusy = "false";
}

document.addEventListener("answered", refresh);
