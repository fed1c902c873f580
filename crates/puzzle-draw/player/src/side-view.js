// The tower seen flat from one side: x against z, or y against z.

import { AXIS_TEXT, css, rectangle } from "./drawing.js";
import { AXIS_NAMES, Sketch, X, Y, Z, heightAxis } from "./section.js";

/** @import { Point } from "./drawing.js" */
/** @import { Solid } from "./recording.js" */
/** @import { Box, Levels } from "./section.js" */

const BACKDROP = [0x20, 0x25, 0x30];

/** A `View`. */
export class SideView {
  /**
   * @param {Solid} solid
   * @param {number} across The axis that runs from left to right.
   */
  constructor(solid, across) {
    this.solid = solid;
    this.across = across;
    this.title = `${AXIS_NAMES[across]} against z`;
    this.width = solid.size[across];
    this.floorHeight = 0;
  }

  /**
   * @param {Box} box
   * @param {Levels} levels
   */
  silhouette({ low, size }, levels) {
    const top = levels.count - low[Z] - size[Z];
    return rectangle(low[this.across], top, size[this.across], size[Z]);
  }

  /**
   * @param {Box[]} boxes
   * @param {Levels} levels
   */
  look(boxes, levels) {
    const { width } = this;
    const rows = this.#nearestBoxes(boxes, levels);
    const sketch = new Sketch();
    sketch.fill(css(BACKDROP), rectangle(0, 0, width, levels.count));
    for (const [y, row] of rows.entries()) {
      let start = 0;
      for (const [x, box] of row.entries()) {
        if (box !== rows[y + 1]?.[x]) sketch.line({ x, y: y + 1 }, { x: x + 1, y: y + 1 });
        if (box === row[x + 1]) continue;
        const length = x + 1 - start;
        sketch.line({ x: x + 1, y }, { x: x + 1, y: y + 1 });
        if (box) {
          sketch.fill(css(box.colour), rectangle(start, y, length, 1));
          const isTopOfPatch = !rows[y - 1]?.slice(start, x + 1).includes(box);
          const at = { x: start + length / 2, y: y + 0.5 };
          if (isTopOfPatch) sketch.names.push({ text: box.name, at, room: length });
        }
        start = x + 1;
      }
    }
    const marks = rows[0].map((_, cube) => ({ cube, at: { x: cube + 0.5, y: levels.count } }));
    sketch.axes.push(
      { axis: this.across, marks, offset: { x: 0, y: AXIS_TEXT }, align: "center" },
      heightAxis(this.solid, levels, levels.count),
    );
    /** @type {(point: Point) => Box | null} */
    const boxAt = ({ x, y }) => rows[Math.floor(y)]?.[Math.floor(x)] ?? null;
    return { sketch, boxAt };
  }

  /**
   * @param {Box[]} boxes
   * @param {Levels} levels
   * @returns {(Box | null)[][]} What each square shows. Nothing hides a chain reaction.
   */
  #nearestBoxes(boxes, levels) {
    const { across, width } = this;
    const away = across === X ? Y : X;
    const backToFront = boxes.toSorted(
      (one, other) =>
        Number(one.isChosen) - Number(other.isChosen) ||
        Number(one.wouldFall) - Number(other.wouldFall) ||
        one.low[away] - other.low[away],
    );
    const rows = Array.from({ length: levels.count }, () => Array(width).fill(null));
    for (const box of backToFront) {
      const { low, size } = box;
      for (let z = low[Z]; z < low[Z] + size[Z]; z++) {
        rows[levels.count - 1 - z].fill(box, low[across], low[across] + size[across]);
      }
    }
    return rows;
  }
}
