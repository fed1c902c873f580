// Zoom and pan. A picture lays itself out to fit the board, and the viewport magnifies that.

import { clamp } from "./page.js";

/** @import { Point } from "./drawing.js" */

/** How near to the edge, in pixels, a point may be and still count as in view. */
const VIEW_MARGIN = 40;

export class Viewport {
  /** The board's size in pixels. */
  width = 0;
  height = 0;
  zoom = 1;
  maxZoom = 1;
  /** Where the fitted picture's top left corner is on the board. */
  left = 0;
  top = 0;
  /** Names cover part of a picture, so the user can put them away. */
  showsNames = true;

  /** @type {(fitted: Point) => Point} */
  toBoard = ({ x, y }) => ({ x: this.left + x * this.zoom, y: this.top + y * this.zoom });

  /** @type {(onBoard: Point) => Point} */
  toFitted = ({ x, y }) => ({ x: (x - this.left) / this.zoom, y: (y - this.top) / this.zoom });

  /** @type {(onBoard: Point) => boolean} */
  isNear = ({ x, y }) =>
    x > -VIEW_MARGIN &&
    y > -VIEW_MARGIN &&
    x < this.width + VIEW_MARGIN &&
    y < this.height + VIEW_MARGIN;

  /**
   * Moves the picture, but never off the board.
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    this.left = clamp(this.left + right, this.width * (1 - this.zoom), 0);
    this.top = clamp(this.top + down, this.height * (1 - this.zoom), 0);
  }

  /**
   * @param {number} factor
   * @param {Point} fixed The point of the board that stays where it is.
   */
  zoomBy(factor, fixed = { x: this.width / 2, y: this.height / 2 }) {
    const fitted = this.toFitted(fixed);
    this.zoom = clamp(this.zoom * factor, 1, this.maxZoom);
    const moved = this.toBoard(fitted);
    this.pan(fixed.x - moved.x, fixed.y - moved.y);
  }

  /** @param {Point} fitted */
  bringIntoView(fitted) {
    const { x, y } = this.toBoard(fitted);
    this.pan(
      clamp(x, VIEW_MARGIN, this.width - VIEW_MARGIN) - x,
      clamp(y, VIEW_MARGIN, this.height - VIEW_MARGIN) - y,
    );
  }
}
