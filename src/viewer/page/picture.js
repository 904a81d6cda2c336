// The picture, the outlines over it, and the bar above it.
import { isFlying, moveCamera, toggleCamera, toggleFlying } from "./camera.js";
import { byId, clamp, counted, fill, inputById, make } from "./dom.js";
import { engine } from "./engine.js";
import { followPolygon } from "./follow.js";
import { CHANGE, choosePixel, session, update, watch } from "./session.js";
import { texturesInFrame } from "./textures.js";
import { VIEWS } from "./views.js";

const SCALES = [1, 2, 3, 4, 5, 6, 7, 8];
const DRAG_PIXELS = 4;
const RIGHT_BUTTON = 2;
const CAMERA_HINT = "Shift-drag or WASD, Q, E: move · Wheel or + −: zoom · 0: reset · No fog";
const CAMERA_STUCK = "The camera cannot move in a frame that comes from a saved state, or with the power off";

export const pictureCanvas = /** @type {HTMLCanvasElement} */ (byId("picture"));

/** @param {Picture} picture */
function cameraNote({ moved, leftOut }) {
  if (!moved) return CAMERA_STUCK;
  if (leftOut)
    return make(
      "span",
      "warn",
      `Polygon or vertex RAM is full: this view lacks its farthest ${counted(leftOut, "polygon")}`,
    );
  return `Drag or arrows: ${isFlying() ? "look round" : "orbit"} · ${CAMERA_HINT}`;
}

function drawPicture() {
  const view = VIEWS[session.view];
  const picture = engine.draw(session.pose, session.scale, view.source, session.limit, session.drawsOverload);
  const { width, height, values, polygons } = picture;
  const legend = view.paint(values, session.showsAlpha);
  if (pictureCanvas.width !== width) Object.assign(pictureCanvas, { width, height });
  const bytes = new Uint8ClampedArray(values.buffer, values.byteOffset, values.byteLength);
  pictureCanvas.getContext("2d")?.putImageData(new ImageData(bytes, width, height), 0, 0);
  session.shownCount = polygons;
  const parts = session.pose ? [make("div", "camera-note", cameraNote(picture)), ...legend] : legend;
  fill(byId("legend"), ...parts.map((part) => (typeof part === "string" ? make("span", {}, part) : part)));
}

function showBar() {
  [...byId("views").children].forEach((button, view) => (button.ariaPressed = String(view === session.view)));
  byId("camera").ariaPressed = String(Boolean(session.pose));
  byId("fly").ariaPressed = String(isFlying());
  byId("alpha").ariaPressed = String(session.showsAlpha);
  byId("overload").ariaPressed = String(session.drawsOverload);
  byId("screen").classList.toggle("moving", Boolean(session.pose));
}

// ---- Outlines ----

/** @param {(number | null)[]} corners */
const closedPath = (corners) => (corners.length && !corners.includes(null) ? `M${corners.join(" ")}z` : "");

/** @param {number[]} ids */
function outlinesOf(ids) {
  const wanted = new Set(ids);
  let path = "";
  for (let index = 0; index < session.shownCount && wanted.size; index++)
    if (wanted.delete(engine.shownId(index))) path += closedPath(engine.outline(index));
  return path;
}

/** The polygons that the chosen command or texture bears on. */
function relatedPolygons() {
  const { subject, textureKey } = session;
  if (subject && !subject.isRegister) return engine.affectedPolygons(subject.index);
  return textureKey === null ? [] : (texturesInFrame().find(({ key }) => key === textureKey)?.ids ?? []);
}

/** Each vertex's number, a little way out from its corner. @param {(number | null)[]} corners */
function cornerLabels(corners) {
  if (corners.includes(null)) return [];
  const points = Array.from({ length: corners.length / 2 }, (_, i) => corners.slice(2 * i, 2 * i + 2).map(Number));
  const middle = [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
  return points.map(([x, y], i) => {
    const label = document.createElementNS("http://www.w3.org/2000/svg", "text");
    const away = Math.atan2(y - middle[1], x - middle[0]);
    label.setAttribute("x", String(x + 3.5 * Math.cos(away)));
    label.setAttribute("y", String(y + 3.5 * Math.sin(away)));
    label.textContent = String(i);
    return label;
  });
}

/** Outlines of many polygons would hide what an edit does, so they go until something else is chosen. */
let revisionWhenChosen = 0;

function showOutlines() {
  const { polygon, pixel, pose } = session;
  const drawn = polygon === null ? "" : outlinesOf([polygon]);
  const corners = polygon === null || polygon < 0 || pose ? [] : engine.sourceCorners(polygon);
  for (const id of ["outline", "outline-shadow"]) byId(id).setAttribute("d", drawn || closedPath(corners));
  byId("outline").classList.toggle("dropped", !drawn);
  byId("outline-users").setAttribute("d", session.revision === revisionWhenChosen ? outlinesOf(relatedPolygons()) : "");
  byId("cursor").setAttribute("d", pixel ? `M${pixel.x + 0.5} ${pixel.y - 4}v3m0 3v3m-4.5-4.5h3m3 0h3` : "");
  fill(byId("corners"), ...cornerLabels(corners));
}

// ---- The pointer ----

/** @param {PointerEvent} event */
function pickPixel(event) {
  const box = pictureCanvas.getBoundingClientRect();
  const { width, height } = pictureCanvas;
  const x = clamp(Math.floor(((event.clientX - box.left) * width) / box.width), 0, width - 1);
  const y = clamp(Math.floor(((event.clientY - box.top) * height) / box.height), 0, height - 1);
  const scale = width / 256;
  choosePixel(Math.floor(x / scale), Math.floor(y / scale), engine.polygonAt(x, y, scale > 1));
}

/** With the free camera a drag moves it, and only a click picks. @param {HTMLElement} screen */
function followPointer(screen) {
  /** @type {PointerEvent | null} */
  let last = null;
  let dragged = false;
  screen.onpointerdown = (event) => {
    if (event.button !== 0 && !(event.button === RIGHT_BUTTON && session.pose)) return;
    screen.setPointerCapture(event.pointerId);
    [last, dragged] = [event, false];
    if (!session.pose) pickPixel(event);
  };
  screen.onpointermove = (event) => {
    if (!last) return;
    if (!session.pose) return pickPixel(event);
    const [x, y] = [event.clientX - last.clientX, event.clientY - last.clientY];
    if (!dragged && Math.hypot(x, y) < DRAG_PIXELS) return;
    [last, dragged] = [event, true];
    const flies = isFlying() || Boolean(event.buttons & RIGHT_BUTTON);
    const turn = { yaw: -x, pitch: flies ? -y : y };
    const turnRate = flies ? 3 / Math.max(1, session.pose.zoom) : 3;
    if (event.shiftKey) moveCamera({ right: -x, up: y }, 1 / screen.clientWidth);
    else moveCamera(turn, turnRate / screen.clientWidth, flies);
  };
  screen.onlostpointercapture = () => (last = null);
  screen.onpointerup = (event) => last && session.pose && !dragged && event.button === 0 && pickPixel(event);
  screen.oncontextmenu = () => !session.pose;
  screen.onwheel = (event) => {
    if (!session.pose) return;
    event.preventDefault();
    moveCamera({ zoom: -Math.sign(event.deltaY) / 8 });
  };
}

/** The first watcher: the others ask about what it has drawn. */
export function startPicture() {
  const scale = inputById("scale");
  fill(scale, ...SCALES.map((n) => make("option", { value: String(n) }, `${n}×`)));
  scale.onchange = () => update(CHANGE.PICTURE, { scale: Number(scale.value) });
  fill(
    byId("views"),
    ...VIEWS.map(({ name }, view) =>
      make("button", { title: String(view + 1), onclick: () => update(CHANGE.PICTURE, { view }) }, name),
    ),
  );
  byId("alpha").onclick = () => update(CHANGE.PICTURE, { showsAlpha: !session.showsAlpha });
  byId("overload").onclick = () => update(CHANGE.PICTURE, { drawsOverload: !session.drawsOverload });
  for (const [id, toggle] of Object.entries({ camera: toggleCamera, fly: toggleFlying }))
    byId(id).onclick = () => {
      toggle();
      byId("screen").focus();
    };
  followPointer(byId("screen"));
  watch((change) => {
    if (change >= CHANGE.PICTURE) drawPicture();
    followPolygon(change);
    if (change === CHANGE.SELECTION) revisionWhenChosen = session.revision;
    showBar();
    showOutlines();
  });
}
