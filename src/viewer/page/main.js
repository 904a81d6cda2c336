// Starts the page on the trace that `ds3d view` put in it.
import { startDetails } from "./details.js";
import { byId, tell } from "./dom.js";
import { startEditor } from "./editor.js";
import { engine } from "./engine.js";
import { causeOf, openBytes, startFiles } from "./files.js";
import { startHistory } from "./history.js";
import { startKeys } from "./keys.js";
import { startLists } from "./lists.js";
import { startPanels } from "./panels.js";
import { startPicture } from "./picture.js";
import { startTransport } from "./transport.js";

/** @param {string} id */
function embedded(id) {
  const text = atob(byId(id).textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  byId(id).remove();
  return bytes;
}

addEventListener("error", (event) => tell(causeOf(event.error ?? event.message), true));

try {
  await engine.start(embedded("module"));
  for (const start of [startPicture, startTransport, startHistory, startDetails, startEditor, startLists]) start();
  openBytes(new TextDecoder().decode(embedded("trace-name")), embedded("trace"));
  startFiles();
  startKeys();
  startPanels();
} catch (error) {
  tell(`The page cannot start: ${causeOf(error)}`, true);
}
