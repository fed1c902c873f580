// Starts the player as a page of its own. That has one script: the crate's `html.rs` joins these
// files, in order and without their `import` lines. So each import takes one line, and top-level
// names are unique.

import { Address } from "./address.js";
import { element } from "./page.js";
import { startPlayer } from "./player.js";
import { unpack } from "./recording.js";

/** @import { Recording } from "./recording.js" */

/** @param {Recording} recording */
function startPage(recording) {
  const address = new Address();
  const player = startPlayer(recording, (step, line) => address.set(step, line));

  function followAddress() {
    player.open(address.get("step"), address.get("brick"));
    // An address that names no step stays so, and still follows `--step` if the file is remade.
    address.forget();
  }

  document.title = recording.header.title;
  followAddress();
  window.addEventListener("hashchange", followAddress);
}

startPage(await unpack(element("recording", HTMLElement).textContent ?? ""));
