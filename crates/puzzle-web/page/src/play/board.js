// The game's canvas. It fits the level, or follows the pusher where the cells would be too small.

import { penOf } from "../../player/src/drawing.js";
import { watchGestures } from "../../player/src/gestures.js";
import { clamp } from "../../player/src/page.js";
import { byId } from "../shell/dom.js";
import { Motion } from "./motion.js";
import {
  DIRECTIONS,
  drawDestination,
  drawHint,
  drawOutline,
  drawPieces,
  drawSquares,
  drawStuck,
} from "./tiles.js";

/** @import { Point } from "../../player/src/drawing.js" */
/** @import { Action, Cell, Position } from "../../wasm/bindings.js" */

/** Sides of a cell, in pixels. */
const SMALLEST_CELL = 10;
const LARGEST_CELL = 84;
const MARGIN = 10;
/** How far a swipe goes for its first step, and for each later one, in pixels. */
const FIRST_SWIPE = 24;
const FURTHER_SWIPE = 70;

export class GameBoard {
  /** @type {(action: Action) => void} */
  onAction = () => {};
  #canvas = byId("game", HTMLCanvasElement);
  /** @type {{squares: string[], motion: Motion, position: Position} | null} */
  #game = null;
  #zoom = 1;
  /** @type {Cell | null} The box of a new hint, until the pusher moves. */
  #hinted = null;
  /** Where the level's top left corner was last drawn, and the side of a cell. */
  #layout = { x: 0, y: 0, side: 1 };
  #swipe = { right: 0, down: 0, needed: FIRST_SWIPE };
  #isDrawPending = false;

  constructor() {
    const canvas = this.#canvas;
    // The wheel alone scrolls the page. Pinching on a touchpad comes as the wheel with Ctrl.
    canvas.addEventListener("wheel", (event) => event.ctrlKey || event.stopImmediatePropagation());
    canvas.addEventListener("pointerdown", () => {
      this.#swipe = { right: 0, down: 0, needed: FIRST_SWIPE };
    });
    watchGestures(canvas, {
      hover: () => {},
      tap: (at) => this.#tap(at),
      drag: (right, down) => this.#drag(right, down),
      zoom: (factor) => {
        this.#swipe.needed = Infinity;
        const most = (this.#zoom * LARGEST_CELL) / this.#layout.side;
        this.#zoom = clamp(this.#zoom * factor, 1, most);
        this.#refresh();
      },
    });
    new ResizeObserver(() => this.#draw()).observe(canvas);
  }

  /**
   * @param {string[]} squares
   * @param {Position} position
   */
  start(squares, position) {
    this.#game = { squares, motion: new Motion(position.frames[0]), position };
    this.#zoom = 1;
    this.#hinted = null;
    this.#draw();
  }

  /** @param {Position} position */
  show(position) {
    if (!this.#game) return;
    const before = this.#game.position;
    const hasMoved = position.lurd !== before.lurd;
    if (hasMoved) this.#game.motion.add(position.frames);
    if (hasMoved || !position.hint) this.#hinted = null;
    else if (!before.hint) this.#hinted = position.hint[0];
    this.#game.position = position;
    this.#refresh();
  }

  clear() {
    this.#game = null;
    this.#draw();
  }

  /** @param {Point} at */
  #tap(at) {
    const { x, y, side } = this.#layout;
    const row = Math.floor((at.y - y) / side);
    const column = Math.floor((at.x - x) / side);
    this.onAction(row >= 0 && column >= 0 ? { click: [row, column] } : "deselect");
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  #drag(right, down) {
    const swipe = this.#swipe;
    swipe.right += right;
    swipe.down += down;
    if (Math.hypot(swipe.right, swipe.down) < swipe.needed) return;
    if (Math.abs(swipe.right) > Math.abs(swipe.down)) {
      this.onAction(swipe.right > 0 ? "right" : "left");
    } else {
      this.onAction(swipe.down > 0 ? "down" : "up");
    }
    this.#swipe = { right: 0, down: 0, needed: FURTHER_SWIPE };
  }

  #refresh() {
    if (this.#isDrawPending) return;
    this.#isDrawPending = true;
    requestAnimationFrame(() => {
      this.#isDrawPending = false;
      this.#draw();
    });
  }

  /**
   * Sets the layout, in whole pixels of the screen so that no seams show between cells.
   * @param {string[]} squares
   * @param {Cell} followed
   */
  #layOut(squares, followed) {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    const rows = squares.length;
    const columns = squares[0].length;
    /** @param {number} length */
    const snap = (length) => Math.floor(length * devicePixelRatio) / devicePixelRatio;
    const fitted = Math.min((width - 2 * MARGIN) / columns, (height - 2 * MARGIN) / rows);
    const side = snap(Math.min(Math.max(fitted, SMALLEST_CELL) * this.#zoom, LARGEST_CELL));
    /** @type {(room: number, cells: number, centre: number) => number} */
    const start = (room, cells, centre) =>
      cells * side <= room
        ? (room - cells * side) / 2
        : clamp(room / 2 - (centre + 0.5) * side, room - cells * side - MARGIN, MARGIN);
    const x = snap(start(width, columns, followed[1]));
    const y = snap(start(height, rows, followed[0]));
    this.#layout = { x, y, side };
    return {
      top: Math.max(0, Math.floor(-y / side)),
      left: Math.max(0, Math.floor(-x / side)),
      bottom: Math.min(rows, Math.ceil((height - y) / side)),
      right: Math.min(columns, Math.ceil((width - x) / side)),
    };
  }

  #draw() {
    const canvas = this.#canvas;
    // Setting the size also clears the canvas and its transform.
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (!this.#game) return;
    const { squares, motion, position } = this.#game;
    const pieces = motion.piecesAt(performance.now());
    // A hint may be far from the pusher, and it is of no use unless it can be seen.
    const followed = this.#hinted ?? pieces.pushers[position.pusher - 1];
    const part = this.#layOut(squares, followed);
    /** @param {Cell} cell */
    const isInView = ([row, column]) =>
      row > part.top - 1 && row < part.bottom && column > part.left - 1 && column < part.right;

    const pen = penOf(canvas);
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.translate(this.#layout.x, this.#layout.y);
    pen.scale(this.#layout.side, this.#layout.side);
    drawSquares(pen, squares, part);
    drawPieces(pen, squares, pieces, { pusher: position.pusher, gaze: motion.gaze, isInView });
    if (motion.isMoving) return this.#refresh();

    const { selected, destinations, hint, stuckBoxes } = position;
    for (const box of stuckBoxes.filter(isInView)) drawStuck(pen, box);
    if (selected) drawOutline(pen, selected);
    for (const cell of destinations.filter(isInView)) drawDestination(pen, cell);
    if (hint) drawHint(pen, hint[0], DIRECTIONS[hint[1]]);
  }
}
