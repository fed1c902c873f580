// A section is some levels of the tower as seen in one view. It is measured in cubes, with y
// running down, so that it can be drawn at any size.

import { AXIS_TEXT, NIGHT, addPolygon, axisTextWidth, css } from "./drawing.js";
import { drawAxisText, drawPlate, roundInterval } from "./drawing.js";

/** @import { Pen, Point } from "./drawing.js" */
/** @import { Solid } from "./recording.js" */
/** @import { Viewport } from "./viewport.js" */

/**
 * A brick as it stands in one frame.
 * @typedef {object} Box
 * @property {number} brick
 * @property {string} name
 * @property {number[]} low
 * @property {number[]} size
 * @property {number[]} colour
 * @property {boolean} isChosen
 * @property {boolean} wouldFall
 */

/** @typedef {{bottom: number, count: number}} Levels */
/** @typedef {{text: string, at: Point, room: number}} Name Its room is a width. */

/**
 * @typedef {object} Axis
 * @property {number} axis X, Y or Z.
 * @property {{cube: number, at: Point}[]} marks
 * @property {Point} offset From a mark to its number, in pixels.
 * @property {CanvasTextAlign} align
 */

export const X = 0;
export const Y = 1;
export const Z = 2;
export const AXIS_NAMES = ["x", "y", "z"];

/** An outline is this share of a cube wide, but no more pixels than the limit. */
const OUTLINE_SHARE = 0.1;
const WIDEST_OUTLINE = 1.5;

/** @type {(solid: Solid, axis: number, cube: number) => bigint} */
export const coordinate = ({ origin, grain }, axis, cube) =>
  BigInt(origin[axis]) + BigInt(cube) * BigInt(grain[axis]);

/**
 * @param {Box} box
 * @param {Levels} levels
 * @returns {Box | null} The part of `box` within `levels`, with z counted from their bottom.
 */
export function cut(box, { bottom, count }) {
  const from = Math.max(box.low[Z] - bottom, 0);
  const to = Math.min(box.low[Z] + box.size[Z] - bottom, count);
  if (from >= to) return null;
  return { ...box, low: box.low.with(Z, from), size: box.size.with(Z, to - from) };
}

/** The shapes, names and axes that a view makes of a section. */
export class Sketch {
  /** @type {Map<string, Path2D>} One path for each colour, which is far quicker than many. */
  #fills = new Map();
  #outlines = new Path2D();
  /** @type {Name[]} */
  names = [];
  /** @type {Axis[]} */
  axes = [];

  /**
   * @param {string} colour
   * @param {Point[]} corners
   */
  fill(colour, corners) {
    const path = this.#fills.get(colour) ?? new Path2D();
    this.#fills.set(colour, path);
    addPolygon(path, corners);
  }

  /**
   * @param {Point} from
   * @param {Point} to
   */
  line(from, to) {
    this.#outlines.moveTo(from.x, from.y);
    this.#outlines.lineTo(to.x, to.y);
  }

  /**
   * @param {Pen} pen
   * @param {Viewport} viewport
   * @param {Solid} solid
   * @param {Point} corner The section's top left corner on the board.
   * @param {number} unit The pixels to a cube.
   */
  draw(pen, viewport, solid, corner, unit) {
    pen.save();
    pen.transform(unit, 0, 0, unit, corner.x, corner.y);
    for (const [colour, path] of this.#fills) {
      pen.fillStyle = colour;
      pen.fill(path);
    }
    pen.strokeStyle = css(NIGHT);
    pen.lineCap = "butt";
    pen.lineWidth = Math.min(OUTLINE_SHARE, WIDEST_OUTLINE / unit);
    pen.stroke(this.#outlines);
    pen.restore();

    /** @type {(point: Point) => Point} */
    const onBoard = ({ x, y }) => ({ x: corner.x + x * unit, y: corner.y + y * unit });
    /** @type {DOMRect[]} */
    const taken = [];
    for (const { text, at, room } of viewport.showsNames ? this.names : []) {
      if (!viewport.isNear(onBoard(at))) continue;
      drawPlate(pen, text, onBoard(at), { width: room * unit, height: unit }, taken);
    }
    for (const axis of this.axes) drawAxis(pen, solid, axis, onBoard, unit);
  }
}

/**
 * Numbers as many of an axis's marks as there is room for, at round coordinates.
 * @param {Pen} pen
 * @param {Solid} solid
 * @param {Axis} axis
 * @param {(point: Point) => Point} onBoard
 * @param {number} unit
 */
function drawAxis(pen, solid, { axis, marks, offset, align }, onBoard, unit) {
  const ends = [0, solid.size[axis] - 1].map((cube) => String(coordinate(solid, axis, cube)));
  const room = axis === Z ? 1.5 * AXIS_TEXT : Math.max(...ends.map(axisTextWidth));
  const interval = BigInt(roundInterval(room / unit));
  const first = BigInt(solid.origin[axis]) / BigInt(solid.grain[axis]);
  const round = marks.filter(({ cube }) => (first + BigInt(cube)) % interval === 0n);
  for (const { cube, at } of round.length > 0 ? round : marks.slice(0, 1)) {
    const { x, y } = onBoard(at);
    const text = String(coordinate(solid, axis, cube));
    drawAxisText(pen, text, { x: x + offset.x, y: y + offset.y }, align);
  }
}

/**
 * @param {Solid} solid
 * @param {Levels} levels
 * @param {number} floor How far down the section its lowest level ends.
 * @returns {Axis} The z axis, up the section's left edge.
 */
export function heightAxis(solid, { bottom, count }, floor) {
  const marks = Array.from({ length: Math.min(count, solid.size[Z] - bottom) }, (_, level) => ({
    cube: bottom + level,
    at: { x: 0, y: floor - level - 0.5 },
  }));
  return { axis: Z, marks, offset: { x: -3, y: 0 }, align: "right" };
}
