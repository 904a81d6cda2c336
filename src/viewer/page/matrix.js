// Whole-matrix changes to the parameters of a matrix command.
import { engine } from "./engine.js";
import { needsOwnScale } from "./insertions.js";
import { wordsOf } from "./overlay.js";

/**
 * A number that the user sets.
 * @typedef {object} Adjustment
 * @property {string} name
 * @property {number} step
 * @property {(elements: number[]) => number} measure The value that leaves a matrix as it is.
 * @property {(elements: number[], value: number) => number[]} apply
 */

/** @typedef {{ bases: number[][], values: number[] }} Recipe Each command's matrix, and a value for each adjustment. */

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

/** Circles a projection round a point in the middle of the scene. @param {string} axis @param {Pivot} pivot @returns {Adjustment["apply"]} */
const circleAbout = (axis, pivot) => (elements, degrees) => {
  const angle = degrees * RADIANS;
  const turn = engine.orbit(elements, axis === "Y" ? angle : 0, axis === "X" ? angle : 0, pivot);
  return elements.map((element, i) => {
    const [row, column] = [i >> 2, i % 4];
    const terms = [0, 1, 2].map((k) => ((turn[3 * row + k] | 0) * elements[4 * k + column]) / 4096);
    return terms.reduce((sum, term) => sum + term, row === 3 ? element : 0);
  });
};

export const SCALE = { name: "Scale", step: 0.05, measure: () => 1, apply: scaleAxes };

/** @param {number[]} words */
const elementsOf = (words) => words.map((word) => word | 0);

/** @param {Editable} command @returns {Adjustment[]} */
function adjustmentsOf(command) {
  const { name, matrix_mode, words } = command;
  /** @param {string} axis @param {Adjustment["apply"]} apply */
  const turn = (axis, apply) => ({ name: `Turn ${axis}`, step: 5, measure: () => 0, apply });
  if (name === "MTX_SCALE") return [SCALE];
  if (!matrix_mode || words.length < 9) return [];
  if (!fieldOfView(elementsOf(wordsOf(command))))
    return [...(needsOwnScale(command) ? [] : [SCALE]), ...["X", "Y", "Z"].map((axis, i) => turn(axis, turnAbout(i)))];
  const pivot = engine.pivot();
  return [
    { name: "Field of view", step: 1, measure: fieldOfView, apply: setFieldOfView },
    ...(matrix_mode === "projection" ? ["Y", "X"] : []).map((axis) => turn(axis, circleAbout(axis, pivot))),
  ];
}

/**
 * Remembers how each matrix of a command came about, for when a refusal, Undo or Redo brings it back. Adjustments are
 * measured from the matrix as it was when something else last changed it.
 */
export class RecipeBook {
  /** By the command's own parameters. @type {Map<string, Recipe>} */
  #known = new Map();
  #others;

  /** @param {Editable} command @param {Editable[]} others They get the same adjustments. */
  constructor(command, others) {
    this.adjustments = adjustmentsOf(command);
    this.#others = others;
  }

  /** @param {number[]} words @returns {Recipe} */
  of(words) {
    const bases = () => [words, ...this.#others.map(wordsOf)].map(elementsOf);
    const values = this.adjustments.map(({ measure }) => measure(elementsOf(words)));
    return this.#known.get(String(words)) ?? { bases: bases(), values };
  }

  /** @param {Recipe} recipe @param {number} which */
  #follow({ bases, values }, which) {
    const elements = this.adjustments
      .reduce(
        (sofar, { measure, apply }, i) => (Object.is(values[i], measure(bases[0])) ? sofar : apply(sofar, values[i])),
        bases[which],
      )
      .map(Math.round);
    if (elements.some((element) => element !== (element | 0)))
      throw new RangeError("makes an element too large for 32 bits");
    return elements.map((element) => element >>> 0);
  }

  /** The parameters with one adjustment set. @param {number[]} words @param {number} index @param {number} value */
  adjust(words, index, value) {
    const { bases, values } = this.of(words);
    const recipe = { bases, values: values.map((each, i) => (i === index ? value : each)) };
    const adjusted = this.#follow(recipe, 0);
    this.#known.set(String(adjusted), recipe);
    return adjusted;
  }

  /** @param {number[]} words The command's own. @param {number} other */
  wordsOfOther(words, other) {
    const recipe = this.#known.get(String(words));
    return recipe ? this.#follow(recipe, other + 1) : wordsOf(this.#others[other]);
  }
}
