// Whole-matrix changes to the parameters of a matrix command.

/**
 * A number that the user sets. `apply` gives new parameters from those that the command had before any was set.
 * @typedef {{ name: string, value: number, step: number, apply: (elements: number[], value: number) => number[] }} Adjustment
 */

const RADIANS = Math.PI / 180;

/** @param {number[]} elements */
const columnsOf = (elements) => (elements.length === 16 ? 4 : 3);

/** The first three rows are the object's own axes, so its origin stays put. @type {Adjustment["apply"]} */
const scaleAxes = (elements, by) =>
  elements.map((element, i) => (i < 3 * columnsOf(elements) ? element * by : element));

/** @param {number} axis @returns {Adjustment["apply"]} */
const turnAbout = (axis) => (elements, degrees) => {
  const columns = columnsOf(elements);
  const [cos, sin] = [Math.cos(degrees * RADIANS), Math.sin(degrees * RADIANS)];
  const [first, second] = [1, 2].map((next) => ((axis + next) % 3) * columns);
  const turned = [...elements];
  for (let column = 0; column < columns; column++) {
    turned[first + column] = cos * elements[first + column] + sin * elements[second + column];
    turned[second + column] = cos * elements[second + column] - sin * elements[first + column];
  }
  return turned;
};

/** @param {number[]} elements @param {number} column */
const columnLength = (elements, column) => Math.hypot(elements[column], elements[4 + column], elements[8 + column]);

/** From top to bottom, in degrees; NaN without perspective. @param {number[]} elements */
function fieldOfView(elements) {
  const [y, w] = [columnLength(elements, 1), columnLength(elements, 3)];
  return elements.length === 16 && y && w ? (2 * Math.atan(w / y)) / RADIANS : NaN;
}

/** @type {Adjustment["apply"]} */
function setFieldOfView(elements, degrees) {
  if (degrees <= 0 || degrees >= 180) throw new RangeError("needs an angle between 0 and 180");
  const by = Math.tan((fieldOfView(elements) * RADIANS) / 2) / Math.tan((degrees * RADIANS) / 2);
  return elements.map((element, i) => (i % 4 < 2 ? element * by : element));
}

/** @param {Editable} command @returns {Adjustment[]} */
export function adjustmentsOf({ name: commandName, matrix_mode, words }) {
  const scale = { name: "Scale", value: 1, step: 0.05, apply: scaleAxes };
  const angle = fieldOfView(words.map((word) => word | 0));
  if (commandName === "MTX_SCALE") return [scale];
  if (!matrix_mode || words.length < 9) return [];
  if (angle) return [{ name: "Field of view", value: angle, step: 1, apply: setFieldOfView }];
  return [
    scale,
    ...["X", "Y", "Z"].map((name, axis) => ({ name: `Turn ${name}`, value: 0, step: 5, apply: turnAbout(axis) })),
  ];
}

/** @param {number[]} words @param {Adjustment[]} adjustments */
export function adjusted(words, adjustments) {
  const start = words.map((word) => word | 0);
  const elements = adjustments.reduce((sofar, { apply, value }) => apply(sofar, value), start).map(Math.round);
  if (elements.some((element) => element !== (element | 0)))
    throw new RangeError("makes an element too large for 32 bits");
  return elements.map((element) => element >>> 0);
}
