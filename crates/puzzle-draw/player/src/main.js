// Starts the player. The page has one script: the crate's `html.rs` joins these files, in order
// and without their `import` lines. So each import takes one line, and top-level names are unique.

import { Address } from "./address.js";
import { Board } from "./board.js";
import { CellPicture } from "./cells.js";
import { introduce } from "./legend.js";
import { element, reveal, write } from "./page.js";
import { unpack } from "./recording.js";
import { Timeline } from "./timeline.js";
import { TowerControls } from "./tower-controls.js";
import { TowerPicture } from "./tower.js";

/** @import { Recording } from "./recording.js" */

/** @param {Recording} recording */
function startPlayer(recording) {
  const { header } = recording;
  const tower = header.solid && new TowerPicture(header.solid);
  const picture = tower ?? new CellPicture(recording);
  const board = new Board(picture);
  const address = new Address();
  const timeline = new Timeline(header.steps, showFrame, (message) => board.tell(message));
  const towerControls = tower && new TowerControls(tower, board, timeline);

  /** @param {number} frame */
  function showFrame(frame) {
    // A chain reaction is true only of the settled tower.
    if (tower && frame !== tower.solid.settled) tower.chosen = null;
    const chosen = tower && tower.chosen !== null ? tower.solid.bricks[tower.chosen] : null;
    picture.show(frame);
    board.refresh();
    towerControls?.updateBox();
    write("caption", chosen?.caption ?? header.captions[frame]);
    address.set(header.steps[frame], chosen?.line ?? null);
  }

  function followAddress() {
    const line = address.get("brick");
    if (tower) tower.chosen = null;
    timeline.goTo(String(header.opening));
    timeline.goTo(address.get("step") ?? "");
    if (line !== null) towerControls?.chooseByName(line);
    // An address that names no step stays so, and still follows `--step` if the file is remade.
    address.forget();
  }

  introduce(header);
  if (!tower) reveal("cells");
  if (tower || header.labels.length > 0) reveal("names");
  followAddress();
  board.refit();
  window.addEventListener("hashchange", followAddress);
}

startPlayer(await unpack(element("recording", HTMLElement).textContent ?? ""));
