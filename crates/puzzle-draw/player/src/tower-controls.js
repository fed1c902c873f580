// Turning the tower, and choosing a brick to see its chain reaction.

import { bindKeys } from "./keys.js";
import { element, focusBoard, onPress, reveal } from "./page.js";

/** @import { Board } from "./board.js" */
/** @import { Timeline } from "./timeline.js" */
/** @import { TowerPicture } from "./tower.js" */

export class TowerControls {
  #box = element("brick", HTMLInputElement);

  /**
   * @param {TowerPicture} tower
   * @param {Board} board
   * @param {Timeline} timeline
   */
  constructor(tower, board, timeline) {
    this.tower = tower;
    this.board = board;
    this.timeline = timeline;
    reveal("tower");
    board.onPick = (brick) => this.choose(brick);
    this.#connectViews();
    this.#connectBox();
  }

  /** @param {number | null} brick */
  choose(brick) {
    const { tower, timeline } = this;
    if (brick === null && tower.chosen === null) return;
    tower.chosen = brick;
    timeline.stopAt(tower.solid.settled);
  }

  /** @param {string} text A brick's name, or else its line. */
  chooseByName(text) {
    const { bricks } = this.tower.solid;
    const name = text.trim();
    if (name === "") return this.choose(null);
    const matches = [
      bricks.findIndex((brick) => brick.name === name),
      bricks.findIndex((brick) => String(brick.line) === name),
      bricks.findIndex((brick) => brick.name.toLowerCase() === name.toLowerCase()),
    ];
    this.#chooseFound(matches.find((brick) => brick >= 0) ?? -1, name);
  }

  /** @param {string} line */
  chooseByLine(line) {
    const { bricks } = this.tower.solid;
    const found = bricks.findIndex((brick) => String(brick.line) === line);
    this.#chooseFound(found, line);
  }

  /** Shows the chosen brick's name in the box. */
  updateBox() {
    const { chosen, solid } = this.tower;
    this.#box.value = chosen === null ? "" : solid.bricks[chosen].name;
  }

  /**
   * @param {number} brick Negative if there is none.
   * @param {string} asked
   */
  #chooseFound(brick, asked) {
    if (brick < 0) {
      this.updateBox();
      this.board.tell(`No brick in the picture has the name or line “${asked}”.`);
      return;
    }
    this.choose(brick);
    this.board.mark(brick);
  }

  #connectViews() {
    /** @param {number} quarters */
    const turn = (quarters) => {
      this.tower.turn(quarters);
      this.board.refit();
      this.board.refresh();
    };
    onPress("turn", () => turn(1));
    bindKeys({ e: () => turn(1), q: () => turn(-1) });
    const views = element("view", HTMLSelectElement);
    views.onchange = () => {
      this.tower.viewName = views.value;
      element("turn", HTMLButtonElement).disabled = views.value === "x" || views.value === "y";
      this.board.refit();
    };
  }

  #connectBox() {
    const box = this.#box;
    bindKeys({ b: () => box.focus() });
    box.onfocus = () => {
      this.timeline.stopAt(this.timeline.frame);
      box.select();
    };
    box.onchange = () => this.chooseByName(box.value);
    box.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== "Escape") return;
      if (event.key === "Escape") this.updateBox();
      event.preventDefault();
      focusBoard();
    };
  }
}
