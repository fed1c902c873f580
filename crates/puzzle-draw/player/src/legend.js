// The words around the picture that stay the same: its title, legend and notes.

import { coloured, css, penOf } from "./drawing.js";
import { element, write } from "./page.js";

/** @import { Header } from "./recording.js" */

/**
 * @param {HTMLElement[]} swatches
 * @param {string} meaning
 */
function addLegendEntry(swatches, meaning) {
  const entry = document.createElement("li");
  entry.append(...swatches, meaning);
  element("legend", HTMLElement).append(entry);
}

/**
 * @param {number[]} palette
 * @param {number[]} pixels
 */
function spriteSwatch(palette, pixels) {
  const side = Math.sqrt(pixels.length);
  const swatch = Object.assign(document.createElement("canvas"), { width: side, height: side });
  penOf(swatch).putImageData(new ImageData(coloured(palette, pixels), side), 0, 0);
  return swatch;
}

/** @param {number[]} colour */
function plainSwatch(colour) {
  const swatch = document.createElement("span");
  swatch.style.background = css(colour);
  return swatch;
}

/** @param {Header} header */
export function introduce({ title, notes, legend, palette, captions, solid }) {
  write("title", title);
  write("notes", notes.map((note) => `Note: ${note}.`).join(" "));
  for (const { meaning, swatches } of legend) {
    const sprites = swatches.map((pixels) => spriteSwatch(palette, pixels));
    addLegendEntry(sprites, meaning);
  }
  for (const { meaning, colour } of solid?.roles ?? []) {
    addLegendEntry([plainSwatch(colour)], meaning);
  }

  // The longest caption, unseen, holds the room for them all, so that nothing moves as they wrap.
  const all = captions.concat(solid?.bricks.map((brick) => brick.caption) ?? []);
  const longest = all.reduce((one, other) => (other.length > one.length ? other : one));
  element("caption-room", HTMLElement).dataset.longest = longest;
}
