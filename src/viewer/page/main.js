// Starts the page on the trace that `ds3d view` put in it.
import { startWorker } from "./background.js";
import { startDetails } from "./details.js";
import { byId, tell } from "./dom.js";
import { startEditor } from "./editor.js";
import { startFiles } from "./files.js";
import { startHistory } from "./history.js";
import { startKeys } from "./keys.js";
import { startLists } from "./lists.js";
import { causeOf, fromBase64, startModule } from "./module.js";
import { startPanels } from "./panels.js";
import { startPicture } from "./picture.js";
import { openTrace } from "./session.js";
import { startTransport } from "./transport.js";

/** @param {string} id */
function embedded(id) {
  const text = byId(id).textContent ?? "";
  byId(id).remove();
  return text;
}

addEventListener("error", (event) => tell(causeOf(event.error ?? event.message), true));
addEventListener("unhandledrejection", (event) => tell(causeOf(event.reason), true));

try {
  const module = fromBase64(embedded("module"));
  await Promise.all([startWorker(embedded("worker"), module), startModule(module)]);
  for (const start of [startPicture, startTransport, startHistory, startDetails, startEditor, startLists]) start();
  await openTrace(new TextDecoder().decode(fromBase64(embedded("trace-name"))), embedded("trace"));
  startFiles();
  startKeys();
  startPanels();
} catch (error) {
  tell(`The page cannot start: ${causeOf(error)}`, true);
}
