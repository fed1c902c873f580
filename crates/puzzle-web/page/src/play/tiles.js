// Draws squares and pieces. A cell is one unit wide, so the caller's transform sets its size.

/** @import { Pen } from "../../player/src/drawing.js" */
/** @import { Cell, Pieces } from "../../wasm/bindings.js" */

/** The bright colours are the player's, which suit colour-blind readers. */
const COLOURS = {
  floor: ["#262c3a", "#2a3141"],
  wall: "#5a6478",
  wallTop: "#727d94",
  wallFoot: "#3d4557",
  goal: "#f0e442",
  box: { face: "#e69f00", brace: "#8a5d00" },
  boxOnGoal: { face: "#56b4e9", brace: "#1f6591" },
  stuck: "#d55e00",
  pusher: "#f5f7fa",
  idlePusher: "#a8b1c2",
  night: "#12151c",
};

/** @type {Record<string, Cell>} */
export const DIRECTIONS = { left: [0, -1], up: [-1, 0], right: [0, 1], down: [1, 0] };

/**
 * Draws about the middle of a cell.
 * @param {Pen} pen
 * @param {Cell} cell It may lie between two.
 * @param {() => void} draw
 */
function at(pen, [row, column], draw) {
  pen.save();
  pen.translate(column + 0.5, row + 0.5);
  pen.lineCap = pen.lineJoin = "round";
  draw();
  pen.restore();
}

/**
 * @param {Pen} pen
 * @param {string} colour
 * @param {[x: number, y: number, width: number, height: number, radius: number]} shape
 */
function fillRounded(pen, colour, shape) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.roundRect(...shape);
  pen.fill();
}

/**
 * @param {Pen} pen
 * @param {string} colour
 * @param {number} width
 * @param {string} path As in SVG.
 */
function stroke(pen, colour, width, path) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke(new Path2D(path));
}

/**
 * @param {Pen} pen
 * @param {string[]} squares
 * @param {{top: number, left: number, bottom: number, right: number}} part The cells in view.
 */
export function drawSquares(pen, squares, { top, left, bottom, right }) {
  const TOP_EDGE = 0.1;
  const FOOT = 0.2;
  for (let row = top; row < bottom; row++) {
    for (let column = left; column < right; column++) {
      const square = squares[row][column];
      if (square === " ") continue;
      pen.fillStyle = square === "#" ? COLOURS.wall : COLOURS.floor[(row + column) % 2];
      pen.fillRect(column, row, 1, 1);
      if (square === ".") {
        at(pen, [row, column], () => stroke(pen, COLOURS.goal, 0.07, "M0 -.2 .2 0 0 .2 -.2 0Z"));
      }
      if (square !== "#") continue;
      pen.fillStyle = COLOURS.wallTop;
      if (squares[row - 1]?.[column] !== "#") pen.fillRect(column, row, 1, TOP_EDGE);
      pen.fillStyle = COLOURS.wallFoot;
      if (squares[row + 1]?.[column] !== "#") pen.fillRect(column, row + 1 - FOOT, 1, FOOT);
    }
  }
}

/**
 * A box on a goal has a tick in place of its cross, so it does not depend on colour.
 * @param {Pen} pen
 * @param {boolean} isOnGoal
 */
function drawBox(pen, isOnGoal) {
  const { face, brace } = isOnGoal ? COLOURS.boxOnGoal : COLOURS.box;
  fillRounded(pen, brace, [-0.43, -0.39, 0.86, 0.85, 0.13]);
  fillRounded(pen, face, [-0.43, -0.44, 0.86, 0.82, 0.13]);
  const cross = "M-.25 -.27H.25V.21H-.25ZM-.25 -.27 .25 .21M.25 -.27 -.25 .21";
  if (isOnGoal) stroke(pen, brace, 0.11, "M-.2 -.02 -.05 .14 .21 -.19");
  else stroke(pen, brace, 0.055, cross);
}

/**
 * @param {Pen} pen
 * @param {string} colour
 * @param {Cell} gaze
 * @param {number | null} number
 */
function drawPusher(pen, colour, [down, right], number) {
  const GLANCE = 0.07;
  stroke(pen, colour, 0.15, "M-.17 .25V.37M.17 .25V.37");
  fillRounded(pen, colour, [-0.35, -0.38, 0.7, 0.66, 0.25]);
  pen.translate(right * GLANCE, down * GLANCE);
  if (number === null) {
    stroke(pen, COLOURS.night, 0.09, "M-.12 -.16V-.08M.12 -.16V-.08");
    stroke(pen, COLOURS.night, 0.04, "M-.09 .07Q0 .15 .09 .07");
    return;
  }
  // Browsers round a font's size, so the text is drawn large and scaled down.
  pen.scale(0.01, 0.01);
  Object.assign(pen, { font: "bold 44px sans-serif", textAlign: "center", textBaseline: "middle" });
  pen.fillStyle = COLOURS.night;
  pen.fillText(String(number), 0, 0, 56);
}

/**
 * @param {Pen} pen
 * @param {string[]} squares
 * @param {Pieces} pieces
 * @param {{pusher: number, gaze: Cell, isInView: (cell: Cell) => boolean}} how
 */
export function drawPieces(pen, squares, { pushers, boxes }, { pusher, gaze, isInView }) {
  /** @param {Cell} cell */
  const isOnGoal = ([row, column]) => squares[Math.round(row)][Math.round(column)] === ".";
  for (const box of boxes.filter(isInView)) at(pen, box, () => drawBox(pen, isOnGoal(box)));
  pushers.forEach((cell, index) => {
    if (!isInView(cell)) return;
    const isChosen = index + 1 === pusher;
    const colour = isChosen ? COLOURS.pusher : COLOURS.idlePusher;
    const number = pushers.length > 1 ? index + 1 : null;
    if (isOnGoal(cell)) drawOutline(pen, cell, COLOURS.goal);
    at(pen, cell, () => drawPusher(pen, colour, isChosen ? gaze : [0, 0], number));
  });
}

/**
 * @param {Pen} pen
 * @param {Cell} cell
 * @param {string} colour
 */
export function drawOutline(pen, cell, colour = COLOURS.pusher) {
  at(pen, cell, () => stroke(pen, colour, 0.06, "M-.46 -.46H.46V.46H-.46Z"));
}

/**
 * @param {Pen} pen
 * @param {Cell} cell
 */
export function drawDestination(pen, cell) {
  at(pen, cell, () => fillRounded(pen, COLOURS.pusher, [-0.07, -0.07, 0.14, 0.14, 0.07]));
}

/**
 * An exclamation mark on a box, since a colour alone would not suit every eye.
 * @param {Pen} pen
 * @param {Cell} box
 */
export function drawStuck(pen, box) {
  at(pen, box, () => {
    fillRounded(pen, COLOURS.stuck, [-0.3, -0.33, 0.6, 0.6, 0.3]);
    stroke(pen, COLOURS.pusher, 0.1, "M0 -.2V-.02M0 .13V.14");
  });
}

/**
 * An arrow that leads from a box to its next cell.
 * @param {Pen} pen
 * @param {Cell} box
 * @param {Cell} direction
 */
export function drawHint(pen, box, [down, right]) {
  const arrow = "M.1 0H.85M.6 -.22 .85 0 .6 .22";
  drawOutline(pen, box);
  at(pen, box, () => {
    pen.rotate(Math.atan2(down, right));
    stroke(pen, COLOURS.night, 0.2, arrow);
    stroke(pen, COLOURS.pusher, 0.1, arrow);
  });
}
