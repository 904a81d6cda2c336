// Opening and saving.
import { callWorker } from "./background.js";
import { byId, inputById, make, tell } from "./dom.js";
import { causeOf } from "./module.js";
import { hasUnsavedEdits, openTrace, session } from "./session.js";
import { pictureCanvas } from "./picture.js";

/** @param {File | undefined} file */
async function openFile(file) {
  if (!file || (hasUnsavedEdits() && !confirm("Open another trace, and lose the edits that are not saved?"))) return;
  try {
    await openTrace(file.name.replace(/\.gxtrace.*/i, ""), file);
  } catch (error) {
    tell(`${file.name}: ${causeOf(error)}`, true);
  }
}

/** @param {Blob} blob @param {string} name */
export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

export async function saveTrace() {
  const lastEdit = session.edits.at(-1);
  const name = `${session.name}${lastEdit ? "-edited" : ""}.gxtrace`;
  try {
    download(await callWorker("save", session.trace), name);
    session.savedEdit = lastEdit;
    tell(`Saved ${name}${lastEdit ? ", without any expected results that follow the first edit" : ""}.`);
  } catch (error) {
    tell(`${name}: ${causeOf(error)}`, true);
  }
}

export function savePicture() {
  const name = `${session.name}-${session.frame.frame}.png`;
  pictureCanvas.toBlob((blob) => {
    if (blob) download(blob, name);
    tell(blob ? `Saved ${name}.` : `${name}: out of memory`, !blob);
  });
}

export const chooseFile = () => inputById("file").click();

function acceptDrops() {
  const mark = (/** @type {boolean} */ isOver) => document.body.classList.toggle("dropping", isOver);
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    mark(true);
  });
  addEventListener("dragleave", () => mark(false));
  addEventListener("drop", (event) => {
    mark(false);
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    openFile(event.dataTransfer.files[0]);
  });
}

export function startFiles() {
  const picker = inputById("file");
  picker.onchange = () => openFile(picker.files?.[0]).then(() => (picker.value = ""));
  byId("open").onclick = chooseFile;
  byId("save-trace").onclick = saveTrace;
  byId("save-png").onclick = savePicture;
  addEventListener("beforeunload", (event) => hasUnsavedEdits() && event.preventDefault());
  acceptDrops();
}
