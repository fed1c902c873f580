// The words and buttons around the board.

import { grouped } from "../../player/src/page.js";
import { byId, setShown, setText } from "../shell/dom.js";

/** @import { OpenLevel, Position } from "../../wasm/bindings.js" */

/**
 * A button that is really disabled would drop the keyboard's focus.
 * @param {string} id
 * @param {boolean} isUseful
 */
function setUseful(id, isUseful) {
  byId(id, HTMLElement).ariaDisabled = String(!isUseful);
}

/**
 * @param {number} number
 * @param {OpenLevel | null} level Null if it could not be opened.
 */
export function showHeading(number, level) {
  // Many collections title a level with a bare number, which would run into the count beside it.
  const title = level?.title?.replace(/^\d+$/, "Level $&");
  setText("level-title", title ?? `Level ${grouped(number)}`);
  setText("level-number", level ? `${grouped(number)} of ${grouped(level.total)}` : "");
  setUseful("previous-level", number > 1);
  setUseful("next-level", !level || number < level.total);
  setShown("switch-pusher", (level?.position.frames[0].pushers.length ?? 0) > 1);
  setShown("game-panel", level !== null);
}

/**
 * @param {OpenLevel} level
 * @param {{number: number, isBest: boolean, remark: string}} news
 */
export function showStatus({ position, comment, total }, { number, isBest, remark }) {
  const { score, bests, isSolved, isLost, selected } = position;
  setText("score", score);
  setText("bests", bests.length > 0 ? `Best: ${bests.join(" or ")}` : "");
  setUseful("undo", position.lurd !== "");
  setUseful("reset", position.lurd !== "");
  setUseful("redo", position.canRedo);
  setUseful("hint", !isSolved && !isLost);
  setShown("go-back", isLost && !position.isUnsolvable);
  setShown("onward", isSolved && number < total);

  const victory = `Solved in ${score}!${isBest ? " Your best yet." : ""}`;
  const prompt = selected && !isLost ? "Choose a dot, and the box is pushed there." : "";
  const advice = remark || prompt || position.advice || comment || "";
  setText("game-status", isSolved ? victory : advice);
  byId("game-panel", HTMLElement).dataset.state = isSolved ? "solved" : isLost ? "lost" : "open";
  byId("game", HTMLElement).ariaLabel = describe(position);
}

/** @param {Position} position */
function describe({ frames, pusher, stuckBoxes }) {
  const [row, column] = frames[frames.length - 1].pushers[pusher - 1];
  const stuck = stuckBoxes.map((box) => ` The box at row ${box[0]}, column ${box[1]} is stuck.`);
  return `The board. Pusher ${pusher} is at row ${row}, column ${column}.${stuck.join("")}`;
}
