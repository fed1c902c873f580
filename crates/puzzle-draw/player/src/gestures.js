// Turns mouse, pen and touch events into pointing, tapping, dragging and pinching.

/** @import { Point } from "./drawing.js" */

/**
 * @typedef {object} Gestures
 * @property {(at: Point | null) => void} hover
 * @property {(at: Point) => void} tap
 * @property {(right: number, down: number) => void} drag
 * @property {(factor: number, at: Point) => void} zoom
 */

/** A press that strays by fewer pixels than this is still a tap. */
const TAP_SLACK = 6;
/** The turn of the wheel that doubles the zoom, in pixels and in lines. */
const WHEEL_PIXELS = 240;
const WHEEL_LINES = 6;

/** @type {(from: Point, to: Point) => number} */
const distance = (from, to) => Math.hypot(to.x - from.x, to.y - from.y);

/**
 * @param {HTMLElement} surface
 * @param {Gestures} gestures
 */
export function watchGestures(surface, gestures) {
  /** @type {Map<number, Point>} Where each finger or button that is down was last seen. */
  const pressed = new Map();
  let isTap = false;

  /** @param {MouseEvent} event */
  const place = (event) => {
    const { left, top } = surface.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };

  surface.onpointerdown = (event) => {
    if (event.button !== 0) return;
    surface.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, place(event));
    isTap = pressed.size === 1;
  };
  surface.onpointermove = (event) => {
    const from = pressed.get(event.pointerId);
    const to = place(event);
    if (!from) return gestures.hover(to);
    if (isTap && distance(from, to) < TAP_SLACK) return;
    isTap = false;
    pressed.set(event.pointerId, to);
    const other = [...pressed.values()].find((point) => point !== to);
    if (!other) return gestures.drag(to.x - from.x, to.y - from.y);
    // Zooming about the finger that is still keeps the picture under both.
    gestures.zoom(distance(other, to) / Math.max(1, distance(other, from)), other);
  };
  surface.onpointerup = (event) => {
    if (pressed.delete(event.pointerId) && isTap) gestures.tap(place(event));
  };
  surface.onpointercancel = (event) => pressed.delete(event.pointerId);
  surface.onpointerleave = () => gestures.hover(null);

  /** @param {WheelEvent} event */
  const turnWheel = (event) => {
    event.preventDefault();
    const doubling = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? WHEEL_PIXELS : WHEEL_LINES;
    gestures.zoom(2 ** (-event.deltaY / doubling), place(event));
  };
  surface.addEventListener("wheel", turnWheel, { passive: false });
}
