// Starts the page on the trace that `ds3d view` put in it, if there is one.
import { startWorker } from "./background.js";
import { startCheat } from "./cheat.js";
import { startDetails } from "./details.js";
import { byId, tell } from "./dom.js";
import { startEditor } from "./editor.js";
import { startFiles } from "./files.js";
import { startHistory } from "./history.js";
import { hidePanels, invite } from "./invitation.js";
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
  const hasTrace = Boolean(byId("trace"));
  if (!hasTrace) hidePanels();
  const module = fromBase64(embedded("module"));
  await Promise.all([startWorker(embedded("worker"), module), startModule(module)]);
  for (const start of [startPicture, startTransport, startHistory, startDetails, startEditor, startLists]) start();
  if (hasTrace) await openTrace(new TextDecoder().decode(fromBase64(embedded("trace-name"))), embedded("trace"));
  startFiles();
  startKeys();
  startPanels();
  startCheat();
  if (!hasTrace) invite();
} catch (error) {
  tell(`The page cannot start: ${causeOf(error)}`, true);
}
