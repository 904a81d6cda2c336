// The dialogue that offers the edits of the frame in view as an Action Replay code. The worker makes the code.
import { callWorker } from "./background.js";
import { byId, fill, inputById, make } from "./dom.js";
import { download } from "./files.js";
import { causeOf } from "./module.js";
import { packedOverlay } from "./overlay.js";
import { session, stopPlaying, watch } from "./session.js";

const cheatDialog = /** @type {HTMLDialogElement} */ (byId("cheat"));
const cheatText = /** @type {HTMLTextAreaElement} */ (byId("cheat-code"));
let lastCheatRequest = 0;
/** The trace that the dialogue is about. Another can be dropped while it is open. */
let cheatTrace = 0;

/** @param {Cheat} cheat @param {boolean} isBusy */
function showCheat({ refusal, sentences, code }, isBusy) {
  const verdict = refusal ? `No code: ${refusal}.` : "No code: one cannot hold every change.";
  cheatDialog.ariaBusy = String(isBusy);
  cheatText.value = code;
  fill(byId("cheat-sentences"), ...sentences.map((sentence) => make("li", {}, sentence)));
  Object.assign(byId("cheat-status"), {
    textContent: isBusy ? "Looking in main RAM…" : code ? "Paste it into an emulator's list of cheats." : verdict,
    className: isBusy || code ? "dim" : "bad",
  });
  for (const id of ["cheat-code", "cheat-copy", "cheat-save"]) byId(id).hidden = !code;
  byId("cheat-choice").hidden = !inputById("cheat-at").value && !sentences.some((text) => text.includes("--at"));
}

async function askForCheat() {
  const request = ++lastCheatRequest;
  const addresses = inputById("cheat-at").value.match(/[^\s,]+/g) ?? [];
  const nothing = { refusal: null, sentences: [], code: "" };
  showCheat(nothing, true);
  const cheat = await callWorker("cheat", session.target, packedOverlay(), addresses).catch((error) => ({
    ...nothing,
    refusal: causeOf(error),
  }));
  if (request === lastCheatRequest) showCheat(cheat, false);
}

function openCheat() {
  stopPlaying();
  cheatTrace = session.trace;
  byId("cheat-title").textContent = `Cheat code for frame ${session.target}`;
  inputById("cheat-at").value = "";
  askForCheat();
  cheatDialog.showModal();
}

/** `navigator.clipboard` would need HTTPS. */
function copyCheat() {
  cheatText.focus();
  cheatText.select();
  byId("cheat-status").textContent = document.execCommand("copy") ? "Copied." : "Press Ctrl+C to copy it.";
}

function saveCheat() {
  const name = `${session.name}-cheat.txt`;
  download(new Blob([cheatText.value], { type: "text/plain" }), name);
  byId("cheat-status").textContent = `Saved ${name}.`;
}

export function startCheat() {
  byId("show-cheat").onclick = openCheat;
  byId("cheat-copy").onclick = copyCheat;
  byId("cheat-save").onclick = saveCheat;
  byId("cheat-choice").onsubmit = (event) => {
    event.preventDefault();
    askForCheat();
  };
  watch(() => session.trace !== cheatTrace && cheatDialog.close());
}
