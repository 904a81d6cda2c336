// Opening and saving.
import { byId, inputById, make, tell } from "./dom.js";
import { engine } from "./engine.js";
import { editedOffsets, hasUnsavedEdits, openTrace, session } from "./session.js";
import { pictureCanvas } from "./picture.js";

/** `ds3d view` has the same limit. */
const MAX_TRACE_BYTES = 2 ** 30;
const FZSTD_UNEXPECTED_END = 5;
/** How the save states start that `ds3d` opens. */
const STATE_MAGICS = ["MELN", "DeSm", "#RZI", "RAST"];
const TOO_LARGE = "the trace is past the page's limit of 1 GiB; 'ds3d cut' makes a shorter one";

/** @param {Uint8Array} bytes */
function isZstandard([first, second, third, fourth]) {
  const magic = (first | (second << 8) | (third << 16) | (fourth << 24)) >>> 0;
  return magic === 0xfd2fb528 || magic >>> 4 === 0x184d2a5;
}

/** The plain trace, in pieces, as far as the file goes. @param {Uint8Array} bytes */
function decompressed(bytes) {
  if (!isZstandard(bytes)) return { pieces: [bytes], ending: "" };
  /** @type {Uint8Array[]} */
  const pieces = [];
  let size = 0;
  try {
    new fzstd.Decompress((piece) => {
      size += piece.length;
      if (size > MAX_TRACE_BYTES) throw new Error(TOO_LARGE);
      pieces.push(piece);
    }).push(bytes, true);
  } catch (error) {
    if (size > MAX_TRACE_BYTES) throw error;
    if (size === 0 || Object(error).code !== FZSTD_UNEXPECTED_END)
      throw new Error(`cannot decompress: ${causeOf(error)}`);
    return { pieces, ending: "truncated: the compressed data ends early" };
  }
  return { pieces, ending: "" };
}

/** @param {unknown} error */
export const causeOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {string} name @param {Uint8Array} bytes */
export function openBytes(name, bytes) {
  const trace = decompressed(bytes);
  if (STATE_MAGICS.includes(String.fromCharCode(...(trace.pieces[0]?.subarray(0, 4) ?? []))))
    throw new Error("it is a save state: 'ds3d view STATE -o FILE.html' makes a page of it");
  openTrace(name, trace);
}

/** @param {File | undefined} file */
async function openFile(file) {
  if (!file || (hasUnsavedEdits() && !confirm("Open another trace, and lose the edits that are not saved?"))) return;
  try {
    if (file.size > MAX_TRACE_BYTES) throw new Error(TOO_LARGE);
    openBytes(file.name.replace(/\.gxtrace.*/i, ""), new Uint8Array(await file.arrayBuffer()));
  } catch (error) {
    tell(`${file.name}: ${causeOf(error)}`, true);
  }
}

/** @param {Blob} blob @param {string} name */
function download(blob, name) {
  const href = URL.createObjectURL(blob);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

export function saveTrace() {
  const firstEdit = editedOffsets().reduce((a, b) => Math.min(a, b), Infinity);
  const name = `${session.name}${session.edits.length ? "-edited" : ""}.gxtrace`;
  download(new Blob([engine.save(firstEdit)], { type: "application/octet-stream" }), name);
  session.savedEdit = session.edits.at(-1);
  tell(`Saved ${name}${session.edits.length ? ", without any expected results that follow the first edit" : ""}.`);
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
