// Fits the tower's views on the board. A tall tower is cut into sections, side by side.

import { AXIS_TEXT } from "./drawing.js";

/** @import { Point } from "./drawing.js" */
/** @import { Box, Levels, Sketch } from "./section.js" */

/** @typedef {{sketch: Sketch, boxAt: (point: Point) => Box | null}} Sight */

/**
 * A way to look at the tower. Its sizes are in cubes.
 * @typedef {object} View
 * @property {string} title
 * @property {number} width
 * @property {number} floorHeight What a section's floor adds to the height of its levels.
 * @property {(boxes: Box[], levels: Levels) => Sight} look
 * @property {(box: Box, levels: Levels) => Point[]} silhouette
 */

/** @typedef {{view: View, levels: Levels, corner: Point}} Section */

/**
 * @typedef {object} Layout
 * @property {number} unit The pixels to a cube.
 * @property {Section[]} sections
 * @property {{text: string, at: Point}[]} titles
 */

/** @typedef {{width: number, height: number, gutter: number}} Room A gutter holds a z axis. */

const MAX_SECTIONS = 12;
/** The pixels to a cube: the most, and as many as make cutting the tower not worth it. */
const LARGEST_UNIT = 48;
const AMPLE_UNIT = 14;
const SMALLEST_UNIT = 0.1;
/** Pixels under a view, for its numbers and its title. */
const FOOTER = 3.5 * AXIS_TEXT;

/** @type {(numbers: number[]) => number} */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/**
 * @param {View[]} views
 * @param {number} height The tower's, in cubes.
 * @param {Room} room
 * @returns {Layout} One with cubes of ample size in the fewest sections, or else the largest.
 */
export function layOut(views, height, room) {
  const arrangements = [[views]];
  if (views.length > 1) arrangements.push([views.slice(0, 1), views.slice(1)]);
  let best = arrange([views], height, 1, room);
  for (let sections = 1; sections <= MAX_SECTIONS; sections++) {
    for (const rows of arrangements) {
      const layout = arrange(rows, height, sections, room);
      if (layout.unit > best.unit) best = layout;
    }
    if (best.unit >= AMPLE_UNIT) break;
  }
  return best;
}

/**
 * @param {View[][]} rows
 * @param {number} height
 * @param {number} mostSections
 * @param {Room} room
 * @returns {Layout}
 */
function arrange(rows, height, mostSections, room) {
  const count = Math.ceil(height / mostSections);
  const sections = Math.ceil(height / count);
  /** @type {(row: View[]) => number} */
  const cubesAcross = (row) => sections * sum(row.map((view) => view.width));
  /** @type {(row: View[]) => number} */
  const cubesDown = (row) => count + Math.max(...row.map((view) => view.floorHeight));
  /** @type {(row: View[]) => number} */
  const roomAcross = (row) => room.width - (sections * row.length + 1) * room.gutter;
  const roomDown = room.height - rows.length * FOOTER;
  const limits = rows.map((row) => roomAcross(row) / cubesAcross(row));
  limits.push(roomDown / sum(rows.map(cubesDown)), LARGEST_UNIT);
  const unit = Math.max(SMALLEST_UNIT, Math.min(...limits));

  /** @type {Layout} */
  const layout = { unit, sections: [], titles: [] };
  let bottom = (roomDown - unit * sum(rows.map(cubesDown))) / 2;
  for (const row of rows) {
    bottom += unit * cubesDown(row);
    const spare = (roomAcross(row) - unit * cubesAcross(row)) / (row.length + 1);
    let x = room.gutter;
    for (const view of row) {
      x += spare;
      const left = x;
      const y = bottom - unit * (count + view.floorHeight);
      for (let section = 0; section < sections; section++) {
        const levels = { bottom: section * count, count };
        layout.sections.push({ view, levels, corner: { x, y } });
        x += unit * view.width + room.gutter;
      }
      const at = { x: (left + x - room.gutter) / 2, y: bottom + FOOTER - AXIS_TEXT };
      layout.titles.push({ text: view.title, at });
    }
    bottom += FOOTER;
  }
  return layout;
}
