// Plays a recording of changed cells. `src/html.rs` describes its format.

/**
 * @typedef {object} Header
 * @property {string} title
 * @property {string[]} notes
 * @property {number} rows
 * @property {number} columns
 * @property {number} scale The side of a sprite in pixels.
 * @property {number} tiles
 * @property {number[]} palette Red, green and blue in turn.
 * @property {{meaning: string, pixels: number[]}[]} legend
 * @property {number[]} steps The step that each frame shows.
 * @property {string[]} captions
 */

const SPEEDS = [1, 2, 5, 10, 20, 50, 200, 1000, 5000];

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

/**
 * @param {string} base64
 * @returns {Promise<Uint8Array>}
 */
async function inflate(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** The cells at one frame, and the changes that lead to every other. */
class Tape {
  /**
   * @param {Uint8Array} changes
   * @param {number} cells
   */
  constructor(changes, cells) {
    this.changes = changes;
    this.cells = new Uint16Array(cells);
    /** Where each frame's changes start, as far as has been played. */
    this.starts = [0];
    this.frame = -1;
  }

  /** @param {number} frame */
  seek(frame) {
    while (this.frame < frame) this.toggle(++this.frame);
    while (this.frame > frame) this.toggle(this.frame--);
  }

  /**
   * Makes or undoes one frame's changes.
   * @param {number} frame
   */
  toggle(frame) {
    const { changes, cells } = this;
    let at = this.starts[frame];
    const number = () => {
      for (let value = 0, shift = 0; ; shift += 7) {
        const byte = changes[at++];
        value |= (byte & 0x7f) << shift;
        if (byte < 0x80) return value;
      }
    };
    for (let cell = number(), length; (length = number()) > 0; cell += number()) {
      while (length-- > 0) cells[cell++] ^= number();
    }
    this.starts[frame + 1] = at;
  }
}

/**
 * @param {number[]} palette
 * @param {ArrayLike<number>} indices
 * @returns {Uint8ClampedArray<ArrayBuffer>} Four bytes a pixel.
 */
function coloured(palette, indices) {
  return Uint8ClampedArray.from({ length: 4 * indices.length }, (_, byte) =>
    byte % 4 === 3 ? 255 : palette[3 * indices[byte >> 2] + (byte % 4)],
  );
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Header} header
 * @param {Uint8Array} indices
 * @returns {(cells: Uint16Array) => void} Draws the cells that differ from last time.
 */
function painter(canvas, { rows, columns, scale, palette }, indices) {
  const image = new ImageData(columns * scale, rows * scale);
  const pixels = new Uint32Array(image.data.buffer);
  const sprites = new Uint32Array(coloured(palette, indices).buffer);
  const shown = new Int32Array(rows * columns).fill(-1);
  Object.assign(canvas, { width: image.width, height: image.height });
  return (cells) => {
    for (let cell = 0; cell < cells.length; cell++) {
      if (shown[cell] === cells[cell]) continue;
      shown[cell] = cells[cell];
      let from = cells[cell] * scale * scale;
      let to = (Math.floor(cell / columns) * image.width + (cell % columns)) * scale;
      for (let row = 0; row < scale; row++, to += image.width) {
        for (let column = 0; column < scale; column++) pixels[to + column] = sprites[from++];
      }
    }
    canvas.getContext("2d")?.putImageData(image, 0, 0);
  };
}

/** @param {Header} header */
function describe({ title, notes, legend, palette, steps }) {
  document.title = element("title", HTMLElement).textContent = title;
  element("notes", HTMLElement).textContent = notes.map((note) => `Note: ${note}.`).join(" ");
  element("total", HTMLElement).textContent = String(steps.at(-1));
  for (const { meaning, pixels } of legend) {
    const side = Math.sqrt(pixels.length);
    const swatch = Object.assign(document.createElement("canvas"), { width: side, height: side });
    swatch.getContext("2d")?.putImageData(new ImageData(coloured(palette, pixels), side), 0, 0);
    element("legend", HTMLElement).appendChild(document.createElement("li")).append(swatch, meaning);
  }
}

/**
 * @param {Header} header
 * @param {Tape} tape
 * @param {(cells: Uint16Array) => void} paint
 */
function control({ steps, captions }, tape, paint) {
  const last = steps.length - 1;
  const scrubber = element("scrubber", HTMLInputElement);
  const jump = element("jump", HTMLInputElement);
  const speed = element("speed", HTMLSelectElement);
  const play = element("play", HTMLButtonElement);
  /** The pending animation frame while playing, or 0. */
  let request = 0;

  /** @param {number} frame */
  const show = (frame) => {
    tape.seek(Math.max(0, Math.min(frame, last)));
    paint(tape.cells);
    element("caption", HTMLElement).textContent = captions[tape.frame];
    scrubber.valueAsNumber = tape.frame;
    jump.valueAsNumber = steps[tape.frame];
  };
  const pause = () => {
    cancelAnimationFrame(request);
    request = 0;
    play.textContent = "Play";
  };
  /** @param {number} frame */
  const stopAt = (frame) => {
    pause();
    show(frame);
  };
  /**
   * @param {number} position In frames, with the fraction that is not yet due.
   * @param {number} then
   */
  const run = (position, then) => {
    show(Math.floor(position));
    if (tape.frame === last) return pause();
    play.textContent = "Pause";
    request = requestAnimationFrame((now) =>
      run(position + (Math.max(0, now - then) / 1000) * Number(speed.value), now),
    );
  };
  /** @param {number} change */
  const shift = (change) => {
    speed.selectedIndex = Math.max(0, Math.min(speed.selectedIndex + change, SPEEDS.length - 1));
  };

  /** @type {[key: string, button: string | null, action: () => void][]} */
  const actions = [
    ["Home", "first", () => stopAt(0)],
    ["ArrowLeft", "back", () => stopAt(tape.frame - 1)],
    [" ", "play", () => (request ? pause() : run(tape.frame % (last || 1), performance.now()))],
    ["ArrowRight", "forward", () => stopAt(tape.frame + 1)],
    ["End", "last", () => stopAt(last)],
    ["ArrowUp", null, () => shift(1)],
    ["ArrowDown", null, () => shift(-1)],
  ];
  for (const [key, button, action] of actions) {
    if (button) element(button, HTMLButtonElement).onclick = action;
    document.addEventListener("keydown", (event) => {
      const isTyping = event.target === jump || event.target === speed;
      if (event.key !== key || isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      action();
    });
  }
  scrubber.max = String(last);
  scrubber.oninput = () => stopAt(scrubber.valueAsNumber);
  jump.onfocus = pause;
  jump.onchange = () => stopAt(steps.findLastIndex((step) => step <= jump.valueAsNumber));
  speed.append(...SPEEDS.map((rate) => new Option(String(rate))));
  speed.value = last > 1000 ? "50" : "10";
  show(0);
}

const recording = await inflate(element("recording", HTMLElement).textContent ?? "");
const newline = recording.indexOf(10);
/** @type {Header} */
const header = JSON.parse(new TextDecoder().decode(recording.subarray(0, newline)));
const changes = newline + 1 + header.tiles * header.scale ** 2;
describe(header);
control(
  header,
  new Tape(recording.subarray(changes), header.rows * header.columns),
  painter(element("board", HTMLCanvasElement), header, recording.subarray(newline + 1, changes)),
);
