// Row and column numbers. They stay at the board's edge when the grid is panned past it.

import { AXIS_TEXT, axisTextWidth, drawAxisText, roundInterval } from "./drawing.js";

/** @import { Pen, Point } from "./drawing.js" */
/** @import { Viewport } from "./viewport.js" */

/** Sizes in pixels. */
const RULER_HEIGHT = AXIS_TEXT + 9;
const TICK_LENGTH = 3;

export class Rulers {
  /**
   * @param {number} rows
   * @param {number} columns
   * @param {number} stride How many of the scene's rows or columns a cell stands for.
   */
  constructor(rows, columns, stride) {
    this.rows = rows;
    this.columns = columns;
    this.stride = stride;
    /** The room that the rulers take, to the left of the grid and above it. */
    this.width = axisTextWidth(String((rows - 1) * stride)) + TICK_LENGTH;
    this.height = RULER_HEIGHT;
  }

  /**
   * @param {number} row
   * @param {number} column
   * @returns {string}
   */
  describe(row, column) {
    const { stride } = this;
    const place = `Row ${row * stride}, column ${column * stride}`;
    return stride === 1 ? place : `${place} (the corner of a block of ${stride} × ${stride})`;
  }

  /**
   * @param {Pen} pen
   * @param {Viewport} viewport
   * @param {Point} corner The grid's top left corner on the board.
   * @param {number} side Of a cell on the board.
   */
  draw(pen, viewport, corner, side) {
    const left = Math.max(corner.x, this.width);
    const top = Math.max(corner.y, this.height);
    pen.clearRect(0, 0, left, viewport.height);
    pen.clearRect(0, 0, viewport.width, top);

    const columnWidth = axisTextWidth(String((this.columns - 1) * this.stride));
    for (let column = 0; column < this.columns; column += roundInterval(columnWidth / side)) {
      const x = corner.x + (column + 0.5) * side;
      if (x < left || x > viewport.width) continue;
      drawAxisText(pen, String(column * this.stride), { x, y: top - RULER_HEIGHT / 2 }, "center");
      pen.fillRect(x - 0.5, top - TICK_LENGTH, 1, TICK_LENGTH);
    }
    for (let row = 0; row < this.rows; row += roundInterval((AXIS_TEXT + TICK_LENGTH) / side)) {
      const y = corner.y + (row + 0.5) * side;
      if (y < top || y > viewport.height) continue;
      drawAxisText(pen, String(row * this.stride), { x: left - 2 * TICK_LENGTH, y }, "right");
      pen.fillRect(left - TICK_LENGTH, y - 0.5, TICK_LENGTH, 1);
    }
  }
}
