// Small helpers for the page's elements. Text is always set as text, never as markup.

/** @type {Document | ShadowRoot} What holds the player: a page of its own, or part of another. */
export let playerRoot = document;

/** @param {ShadowRoot} root Holds the next player. Any earlier one must have been paused. */
export function setPlayerRoot(root) {
  playerRoot = root;
}

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function element(id, kind) {
  const found = playerRoot.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

/**
 * @param {string} id
 * @param {string} text
 */
export function write(id, text) {
  const target = element(id, HTMLElement);
  // A screen reader would repeat a text that is set again.
  if (target.textContent !== text) target.textContent = text;
}

/**
 * @param {string} id
 * @param {() => void} action
 */
export function onPress(id, action) {
  element(id, HTMLButtonElement).onclick = action;
}

/**
 * Shows the controls and the help that only some pages need.
 * @param {"steps" | "cells" | "names" | "tower"} feature
 */
export function reveal(feature) {
  for (const part of playerRoot.querySelectorAll(`[data-needs=${feature}]`)) {
    part.removeAttribute("hidden");
  }
}

/** Takes the focus out of a text box, so that keys drive the player again. */
export function focusBoard() {
  element("board", HTMLElement).focus({ preventScroll: true });
}

/** @type {(number: number) => string} */
export const grouped = (number) => number.toLocaleString("en-US");

/** @type {(number: number, least: number, most: number) => number} */
export const clamp = (number, least, most) => Math.max(least, Math.min(number, most));
