// The tower seen from above one corner.
//
// From there every cube is a hexagon of six triangles, two for each face, and all the triangles
// lie on one lattice. A column of the lattice is 1 wide, and a new triangle starts every half
// unit down it. So finding what is visible takes only a depth buffer with a place for each.

import { AXIS_TEXT, NIGHT, WHITE, css, mix } from "./drawing.js";
import { AXIS_NAMES, Sketch, X, Y, Z, heightAxis } from "./section.js";

/** @import { Point } from "./drawing.js" */
/** @import { Solid } from "./recording.js" */
/** @import { Axis, Box, Levels, Name } from "./section.js" */

/**
 * A face of a cube. The ground's faces have no box.
 * @typedef {{box: Box | null, colour: number[], fill: string, depth: number}} Face
 */

/** @typedef {(Face | null)[][]} Lattice The face that each triangle shows, column by column. */

export const QUARTER_TURNS = 4;
const FACE_SHADING = 0.3;
const GROUND_COLOURS = [
  [0x2b, 0x31, 0x40],
  [0x35, 0x3c, 0x4e],
];
/** How much of a brick's colour stays where a chosen one shows through it. */
const VEIL = 0.5;
/** The width for a name on the top of a cube. On a side it is 1. */
const ROOM_ON_TOP = 1.4;

/** @type {(box: Box | null, colour: number[], depth: number) => Face} */
const newFace = (box, colour, depth) => ({ box, colour, fill: css(colour), depth });

/** A `View`. Once the tower is turned, its floor has axes u, down to the right, and v. */
export class IsometricView {
  /**
   * @param {Solid} solid
   * @param {number} turns Quarter turns.
   */
  constructor(solid, turns) {
    this.solid = solid;
    this.u = { axis: turns % 2 === 0 ? X : Y, isReversed: turns === 1 || turns === 2 };
    this.v = { axis: turns % 2 === 0 ? Y : X, isReversed: turns >= 2 };
    this.uCubes = solid.size[this.u.axis];
    this.vCubes = solid.size[this.v.axis];
    this.width = this.uCubes + this.vCubes;
    this.floorHeight = this.width / 2;
    this.title = `${AXIS_NAMES[this.u.axis]} left, ${AXIS_NAMES[this.v.axis]} right`;
  }

  /**
   * @param {Box} box
   * @param {Levels} levels
   */
  silhouette(box, levels) {
    const [u0, u1] = this.#span(box, this.u);
    const [v0, v1] = this.#span(box, this.v);
    const bottom = box.low[Z];
    const top = bottom + box.size[Z];
    const corners = [
      [u0, v0, top],
      [u1, v0, top],
      [u1, v0, bottom],
      [u1, v1, bottom],
      [u0, v1, bottom],
      [u0, v1, top],
    ];
    return corners.map(([u, v, z]) => this.#project(u, v, z, levels));
  }

  /**
   * @param {Box[]} boxes
   * @param {Levels} levels
   */
  look(boxes, levels) {
    const rows = this.width + 2 * levels.count;
    /** @type {Lattice} */
    const lattice = Array.from({ length: this.width }, () => Array(rows).fill(null));
    const sketch = new Sketch();
    sketch.axes.push(heightAxis(this.solid, levels, levels.count + this.vCubes / 2));
    if (levels.bottom === 0) {
      this.#stampGround(lattice, levels);
      sketch.axes.push(...this.#floorAxes(levels));
    }
    const chosenLast = boxes.toSorted((one, other) => Number(one.isChosen) - Number(other.isChosen));
    for (const box of chosenLast) this.#stampBox(lattice, box, levels);
    this.#trace(lattice, sketch);
    this.#placeNames(lattice, sketch);

    /** @type {(point: Point) => Box | null} */
    const boxAt = ({ x, y }) => {
      const column = Math.floor(x);
      const row = Math.floor(2 * y);
      const edge = row + Math.abs(x - this.#vertex(column, row).x);
      return lattice[column]?.[2 * y < edge ? row - 1 : row]?.box ?? null;
    };
    return { sketch, boxAt };
  }

  /**
   * @param {{low: number[], size: number[]}} box
   * @param {{axis: number, isReversed: boolean}} direction
   * @returns {number[]} Where the box starts and ends along u or v.
   */
  #span({ low, size }, { axis, isReversed }) {
    const start = isReversed ? this.solid.size[axis] - low[axis] - size[axis] : low[axis];
    return [start, start + size[axis]];
  }

  /**
   * @param {number} u
   * @param {number} v
   * @param {number} z
   * @param {Levels} levels
   * @returns {Point}
   */
  #project(u, v, z, levels) {
    return { x: u - v + this.vCubes, y: (u + v) / 2 + levels.count - z };
  }

  /**
   * Vertices zigzag down a column. A triangle has those of its own row and of the next two.
   * @param {number} column
   * @param {number} row
   * @returns {Point}
   */
  #vertex(column, row) {
    return { x: column + ((column + row + this.vCubes) & 1), y: row / 2 };
  }

  /**
   * @param {Lattice} lattice
   * @param {Levels} levels
   */
  #stampGround(lattice, levels) {
    for (let u = 0; u < this.uCubes; u++) {
      for (let v = 0; v < this.vCubes; v++) {
        const { x, y } = this.#project(u, v, 0, levels);
        const face = newFace(null, GROUND_COLOURS[(u + v) % 2], -1);
        lattice[x - 1][2 * y] = lattice[x][2 * y] = face;
      }
    }
  }

  /**
   * @param {Lattice} lattice
   * @param {Box} box
   * @param {Levels} levels
   */
  #stampBox(lattice, box, levels) {
    const [u0, u1] = this.#span(box, this.u);
    const [v0, v1] = this.#span(box, this.v);
    const topColour = mix(box.colour, WHITE, FACE_SHADING);
    const rightColour = mix(box.colour, NIGHT, FACE_SHADING);
    /** @type {(column: number, row: number, face: Face) => void} */
    const cover = (column, row, face) => {
      const shown = lattice[column][row];
      if (!shown || face.depth >= shown.depth) {
        lattice[column][row] = face;
      } else if (box.isChosen && shown.box !== box) {
        lattice[column][row] = newFace(box, mix(box.colour, shown.colour, VEIL), shown.depth);
      }
    };
    for (let z = box.low[Z]; z < box.low[Z] + box.size[Z]; z++) {
      for (let u = u0; u < u1; u++) {
        for (let v = v0; v < v1; v++) {
          const { x, y } = this.#project(u, v, z + 1, levels);
          const depth = u + v + z;
          const top = newFace(box, topColour, depth);
          const left = newFace(box, box.colour, depth);
          const right = newFace(box, rightColour, depth);
          [top, left, left].forEach((face, down) => cover(x - 1, 2 * y + down, face));
          [top, right, right].forEach((face, down) => cover(x, 2 * y + down, face));
        }
      }
    }
  }

  /**
   * Fills each run of one colour down a column, and draws a line wherever a brick ends.
   * @param {Lattice} lattice
   * @param {Sketch} sketch
   */
  #trace(lattice, sketch) {
    for (const [column, faces] of lattice.entries()) {
      /** @type {(row: number) => Point[]} The edge above a triangle, from left to right. */
      const edge = (row) =>
        [this.#vertex(column, row), this.#vertex(column, row + 1)].sort((a, b) => a.x - b.x);
      let start = 0;
      for (const [row, face] of faces.entries()) {
        const below = faces[row + 1];
        if (face?.fill !== below?.fill) {
          if (face) sketch.fill(face.fill, [...edge(start), ...edge(row + 1).reverse()]);
          start = row + 1;
        }
        if (face?.box && below && face.box !== below.box) {
          sketch.line(this.#vertex(column, row + 1), this.#vertex(column, row + 2));
        }
        const vertex = this.#vertex(column, row);
        const beside = vertex.x > column ? lattice[column + 1]?.[row] : null;
        if (face && beside && face.box !== beside.box) {
          sketch.line(vertex, this.#vertex(column, row + 2));
        }
      }
    }
  }

  /**
   * Puts each brick's name on the widest of its faces of which both triangles show.
   * @param {Lattice} lattice
   * @param {Sketch} sketch
   */
  #placeNames(lattice, sketch) {
    /** @type {Map<Box, Name>} */
    const names = new Map();
    /** @type {(box: Box, at: Point, room: number) => void} */
    const offer = (box, at, room) => {
      if (room > (names.get(box)?.room ?? 0)) names.set(box, { text: box.name, at, room });
    };
    for (const [column, faces] of lattice.entries()) {
      for (const [row, face] of faces.entries()) {
        if (!face?.box) continue;
        if (face === lattice[column + 1]?.[row]) {
          offer(face.box, { x: column + 1, y: (row + 1) / 2 }, ROOM_ON_TOP);
        } else if (face === faces[row + 1]) {
          offer(face.box, { x: column + 0.5, y: (row + 1.5) / 2 }, 1);
        }
      }
    }
    sketch.names = [...names.values()];
  }

  /**
   * @param {Levels} levels
   * @returns {Axis[]} The numbers along the two front edges of the ground.
   */
  #floorAxes(levels) {
    const { u, v, uCubes, vCubes } = this;
    const uMarks = Array.from({ length: uCubes }, (_, along) => ({
      cube: u.isReversed ? uCubes - 1 - along : along,
      at: this.#project(along + 0.5, vCubes, 0, levels),
    }));
    const vMarks = Array.from({ length: vCubes }, (_, along) => ({
      cube: v.isReversed ? vCubes - 1 - along : along,
      at: this.#project(uCubes, along + 0.5, 0, levels),
    }));
    return [
      { axis: u.axis, marks: uMarks, offset: { x: -2, y: AXIS_TEXT }, align: "right" },
      { axis: v.axis, marks: vMarks, offset: { x: 2, y: AXIS_TEXT }, align: "left" },
    ];
  }
}
