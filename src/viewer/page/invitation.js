// What a page with no trace in it shows until one is opened.
import { byId } from "./dom.js";
import { chooseFile } from "./files.js";
import { watch } from "./session.js";

/** It must be the first to watch, since the panels measure themselves when they are filled. */
export function hidePanels() {
  document.body.classList.add("empty");
  watch(() => document.body.classList.remove("empty"));
}

export function invite() {
  byId("invitation-open").onclick = chooseFile;
  byId("invitation").hidden = false;
  byId("stage").ariaBusy = "false";
}
