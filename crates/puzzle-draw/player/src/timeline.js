// Which frame is shown: playing, stepping, the scrubber and the step box.

import { bindKeys } from "./keys.js";
import { clamp, element, focusBoard, grouped, onPress, reveal, write } from "./page.js";

/** Steps a second. The fastest is first, so that ↑ means faster in the list too. */
const SPEEDS = [5000, 1000, 200, 50, 20, 10, 5, 2, 1];
const USUAL_SPEED = 10;
/** A scene of more steps than this starts at a higher speed. */
const LONG_SCENE = 1000;
const LONG_SCENE_SPEED = 50;

export class Timeline {
  frame = 0;
  /** The pending animation frame while playing, or 0. */
  #request = 0;
  #scrubber = element("scrubber", HTMLInputElement);
  #box = element("jump", HTMLInputElement);
  #speed = element("speed", HTMLSelectElement);

  /**
   * @param {number[]} steps The step that each frame shows. A long scene skips some.
   * @param {(frame: number) => void} onShow
   * @param {(message: string) => void} tell
   */
  constructor(steps, onShow, tell) {
    this.steps = steps;
    this.lastFrame = steps.length - 1;
    this.lastStep = steps[this.lastFrame];
    this.onShow = onShow;
    this.tell = tell;
    if (this.lastFrame === 0) return;
    reveal("steps");
    this.#connectControls();
    this.#connectBox();
  }

  get step() {
    return this.steps[this.frame];
  }

  /** @param {number} frame */
  stopAt(frame) {
    this.pause();
    this.#show(frame);
  }

  /**
   * Goes to a step that a user wrote, or says why another is shown.
   * @param {string} text
   */
  goTo(text) {
    const digits = text.replace(/[,\s]/g, "");
    if (!/^\d+$/.test(digits)) {
      this.#box.value = String(this.step);
      if (digits !== "") this.tell(`A step is a number from 0 to ${grouped(this.lastStep)}.`);
      return;
    }
    const step = Number(digits);
    this.stopAt(this.#frameAt(step));
    if (step > this.lastStep) {
      this.tell(`The last step is ${grouped(this.lastStep)}.`);
    } else if (step !== this.step) {
      this.tell(`Step ${grouped(step)} is not recorded, so this is step ${grouped(this.step)}.`);
    }
  }

  /** @param {number} step */
  #frameAt(step) {
    return this.steps.findLastIndex((recorded) => recorded <= step);
  }

  /** @param {number} frame */
  #show(frame) {
    this.frame = clamp(frame, 0, this.lastFrame);
    this.#scrubber.valueAsNumber = this.frame;
    this.#scrubber.ariaValueText = `Step ${this.step}`;
    this.#box.value = String(this.step);
    this.onShow(this.frame);
  }

  pause() {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    write("play", "Play");
  }

  #playOrPause() {
    if (this.#request) return this.pause();
    write("play", "Pause");
    this.#play(this.frame === this.lastFrame ? 0 : this.step, performance.now());
  }

  /**
   * @param {number} position In steps, not frames, so that the speed is true if some are skipped.
   * @param {number} then
   */
  #play(position, then) {
    const frame = this.#frameAt(position);
    if (frame !== this.frame) this.#show(frame);
    if (frame === this.lastFrame) return this.pause();
    this.#request = requestAnimationFrame((now) => {
      const seconds = Math.max(0, now - then) / 1000;
      this.#play(position + seconds * Number(this.#speed.value), now);
    });
  }

  /** @param {number} places Down the list of speeds. */
  #shiftSpeed(places) {
    this.#speed.selectedIndex = clamp(this.#speed.selectedIndex + places, 0, SPEEDS.length - 1);
  }

  #connectControls() {
    /** @type {[key: string, button: string, action: () => void][]} */
    const actions = [
      ["Home", "first", () => this.stopAt(0)],
      ["ArrowLeft", "back", () => this.stopAt(this.frame - 1)],
      [" ", "play", () => this.#playOrPause()],
      ["ArrowRight", "forward", () => this.stopAt(this.frame + 1)],
      ["End", "last", () => this.stopAt(this.lastFrame)],
    ];
    for (const [key, button, action] of actions) {
      onPress(button, action);
      bindKeys({ [key]: action });
    }
    bindKeys({ ArrowUp: () => this.#shiftSpeed(-1), ArrowDown: () => this.#shiftSpeed(1) });
    this.#scrubber.max = String(this.lastFrame);
    this.#scrubber.oninput = () => this.stopAt(this.#scrubber.valueAsNumber);
    this.#speed.append(...SPEEDS.map((speed) => new Option(String(speed))));
    this.#speed.value = String(this.lastStep > LONG_SCENE ? LONG_SCENE_SPEED : USUAL_SPEED);
  }

  #connectBox() {
    const box = this.#box;
    const accept = () => {
      if (box.value !== String(this.step)) this.goTo(box.value);
    };
    write("total", String(this.lastStep));
    box.onfocus = () => {
      this.pause();
      box.select();
    };
    box.onblur = box.onchange = accept;
    box.onkeydown = (event) => {
      if (event.key === "ArrowUp" || event.key === "ArrowDown") {
        accept();
        this.stopAt(this.frame + (event.key === "ArrowUp" ? 1 : -1));
      } else if (event.key === "Enter" || event.key === "Escape") {
        if (event.key === "Escape") box.value = String(this.step);
        focusBoard();
      } else {
        return;
      }
      event.preventDefault();
    };
  }
}
