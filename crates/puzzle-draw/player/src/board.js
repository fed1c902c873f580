// The canvas that shows a picture, and lets the user zoom, pan and point at it.

import { penOf } from "./drawing.js";
import { watchGestures } from "./gestures.js";
import { bindKeys } from "./keys.js";
import { element, onPress, write } from "./page.js";
import { Viewport } from "./viewport.js";

/** @import { Pen, Point } from "./drawing.js" */

/**
 * What a board shows. An item is the number of something to point at: a cell or a brick.
 * @typedef {object} Picture
 * @property {(frame: number) => void} show
 * @property {(width: number, height: number) => number} fit Returns a cell's side in pixels.
 * @property {(pen: Pen, viewport: Viewport, pointed: number | null) => void} draw
 * @property {(fitted: Point) => number | null} itemAt
 * @property {(item: number) => Point | null} placeOf
 * @property {(item: number, right: number, down: number) => number} neighbour
 * @property {(item: number) => string} describe
 */

const ZOOM_STEP = 1.5;
/** Zooming stops when a cell is this many pixels wide, but every picture can be doubled. */
const LARGEST_CELL = 96;
const LEAST_MAX_ZOOM = 2;
/** Pixels to each press of a key. */
const PAN_STEP = 80;

export class Board {
  /** @type {(item: number | null) => void} Hears of a click, a tap or Enter. */
  onPick = () => {};
  #canvas = element("board", HTMLCanvasElement);
  #viewport = new Viewport();
  /** @type {Point | null} Where the mouse is. */
  #mouse = null;
  /** @type {number | null} The item that was tapped or reached by keys. It outlasts a step. */
  #marked = null;
  #message = "";
  #isDrawPending = false;

  /** @param {Picture} picture */
  constructor(picture) {
    this.picture = picture;
    this.#connectGestures();
    this.#connectKeys();
    new ResizeObserver(() => this.refit()).observe(this.#canvas);
  }

  /** Lays the picture out again, after its shape or the board's has changed. */
  refit() {
    const viewport = this.#viewport;
    const { width, height } = this.#canvas.getBoundingClientRect();
    viewport.width = width;
    viewport.height = height;
    viewport.maxZoom = Math.max(LEAST_MAX_ZOOM, LARGEST_CELL / this.picture.fit(width, height));
    viewport.zoomBy(1);
    this.#canvas.width = Math.round(width * devicePixelRatio);
    this.#canvas.height = Math.round(height * devicePixelRatio);
    this.#draw();
  }

  /** Brings the details up to date now, and the canvas when the browser next paints. */
  refresh() {
    const item = this.#pointed();
    this.#message = "";
    write("details", item === null ? "" : this.picture.describe(item));
    if (this.#isDrawPending) return;
    this.#isDrawPending = true;
    requestAnimationFrame(() => this.#draw());
  }

  /** @param {string} message Stands in place of the details until the user does something. */
  tell(message) {
    this.#message = message;
    write("details", message);
  }

  /** @param {number | null} item */
  mark(item) {
    this.#marked = item;
    this.#mouse = null;
    const place = item === null ? null : this.picture.placeOf(item);
    if (place) this.#viewport.bringIntoView(place);
    this.refresh();
  }

  /** @param {Point} onBoard */
  #itemAt(onBoard) {
    return this.picture.itemAt(this.#viewport.toFitted(onBoard));
  }

  /** @param {number | null} item */
  #pick(item) {
    this.onPick(item);
    this.mark(item);
  }

  #pointed() {
    return (this.#mouse && this.#itemAt(this.#mouse)) ?? this.#marked;
  }

  #draw() {
    this.#isDrawPending = false;
    const pen = penOf(this.#canvas);
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, this.#viewport.width, this.#viewport.height);
    this.picture.draw(pen, this.#viewport, this.#pointed());
  }

  /**
   * @param {number} factor
   * @param {Point} [fixed]
   */
  #zoom(factor, fixed) {
    this.#viewport.zoomBy(factor, fixed);
    this.refresh();
  }

  /**
   * Zooms about the marked item, or else the middle of the board.
   * @param {number} factor
   */
  #zoomOnMark(factor) {
    const place = this.#marked === null ? null : this.picture.placeOf(this.#marked);
    const onBoard = place && this.#viewport.toBoard(place);
    this.#zoom(factor, onBoard && this.#viewport.isNear(onBoard) ? onBoard : undefined);
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  #pan(right, down) {
    this.#viewport.pan(right, down);
    this.refresh();
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  #moveMark(right, down) {
    const from = this.#pointed();
    if (from !== null) return this.mark(this.picture.neighbour(from, right, down));
    const { width, height, zoom } = this.#viewport;
    const middle = this.#itemAt({ x: width / 2, y: height / 2 });
    this.mark(zoom > 1 && middle !== null ? middle : 0);
  }

  #toggleNames() {
    this.#viewport.showsNames = !this.#viewport.showsNames;
    element("names", HTMLElement).ariaPressed = String(this.#viewport.showsNames);
    this.refresh();
  }

  #connectGestures() {
    watchGestures(this.#canvas, {
      hover: (at) => {
        this.#mouse = at;
        if (this.#message === "" || (at && this.#itemAt(at) !== null)) this.refresh();
      },
      tap: (at) => this.#pick(this.#itemAt(at)),
      drag: (right, down) => {
        this.#mouse = null;
        this.#pan(right, down);
      },
      zoom: (factor, at) => this.#zoom(factor, at),
    });
  }

  #connectKeys() {
    const zoomIn = () => this.#zoomOnMark(ZOOM_STEP);
    const zoomOut = () => this.#zoomOnMark(1 / ZOOM_STEP);
    const showAll = () => this.#zoom(0);
    onPress("zoom-in", zoomIn);
    onPress("zoom-out", zoomOut);
    onPress("fit", showAll);
    onPress("names", () => this.#toggleNames());
    bindKeys({
      n: () => this.#toggleNames(),
      "+": zoomIn,
      "=": zoomIn,
      "-": zoomOut,
      0: showAll,
      "Shift+ArrowLeft": () => this.#pan(PAN_STEP, 0),
      "Shift+ArrowRight": () => this.#pan(-PAN_STEP, 0),
      "Shift+ArrowUp": () => this.#pan(0, PAN_STEP),
      "Shift+ArrowDown": () => this.#pan(0, -PAN_STEP),
      w: () => this.#moveMark(0, -1),
      a: () => this.#moveMark(-1, 0),
      s: () => this.#moveMark(0, 1),
      d: () => this.#moveMark(1, 0),
      Enter: () => this.#pick(this.#pointed()),
      Escape: () => this.#pick(null),
    });
  }
}
