//! Draws bricks as seen from above one corner. A tall tower is cut into sections, side by side.

use itertools::iproduct;
use puzzle_parse::Grid;

use crate::{
    Brick,
    model::{X, Y, Z},
};

/// The most cubes drawn along each axis. A longer axis is scaled down.
const MAX_CUBES: [i64; 3] = [32, 32, 480];
/// The height and width in pixels to aim for.
const MAX_HEIGHT: usize = 640;
const MAX_WIDTH: usize = 1100;
/// The sizes of cube to try, best first, as in [`Camera::unit`].
const UNITS: [usize; 8] = [32, 24, 16, 12, 10, 8, 6, 4];
const MAX_SECTIONS: usize = 8;
/// Smaller cubes are better than sections, down to this size.
const MAX_SECTIONED_UNIT: usize = 12;
/// The size of cube and the sections for a tower that fits no other way.
const FALLBACK_UNIT: usize = 4;
const FALLBACK_SECTIONS: usize = 4;
/// In text, a floor whose sides add up to no more than this has room for the larger cubes.
const SMALL_FLOOR: usize = 16;
const LARGE_TEXT_UNIT: usize = 4;
const SMALL_TEXT_UNIT: usize = 2;

/// The part of a brick that a pixel shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Face {
    Top,
    Left,
    Right,
    Outline,
}

/// A brick's index, and its face.
pub(super) type Pixel = Option<(u32, Face)>;
/// Stands in for a brick's index where the ground shows.
pub(super) const GROUND: u32 = u32::MAX;

pub(super) struct Camera {
    origin: [i64; 3],
    /// Real cubes to each drawn one.
    pub(super) scale: [i64; 3],
    cubes: [usize; 3],
    /// Half the width of a cube in pixels, which is also its height.
    unit: usize,
    pub(super) sections: usize,
    /// Rows of pixels to each that is kept. Characters are twice as tall as they are wide.
    squash: usize,
}

impl Camera {
    /// A camera that takes in all of `bricks`, and the ground under them. There is at least one.
    pub(super) fn new(bricks: impl Iterator<Item = Brick>, is_text: bool) -> Self {
        let mut origin = [i64::MAX, i64::MAX, 1];
        let mut far = [i64::MIN; 3];
        for brick in bricks {
            for axis in [X, Y, Z] {
                origin[axis] = origin[axis].min(brick.low[axis]);
                far[axis] = far[axis].max(brick.high[axis]);
            }
        }
        let reach = [X, Y, Z].map(|axis| far[axis] - origin[axis]);
        let scale = [X, Y, Z].map(|axis| reach[axis] / MAX_CUBES[axis] + 1);
        let cubes = [X, Y, Z].map(|axis| (reach[axis] / scale[axis] + 1) as usize);
        let camera = |unit, sections| Self { origin, scale, cubes, unit, sections, squash: 1 };
        if is_text {
            let is_small = cubes[X] + cubes[Y] <= SMALL_FLOOR;
            let unit = if is_small { LARGE_TEXT_UNIT } else { SMALL_TEXT_UNIT };
            return Self { squash: 2, ..camera(unit, 1) };
        }
        for (unit, sections) in iproduct!(UNITS, 1..=MAX_SECTIONS) {
            if sections > 1 && unit > MAX_SECTIONED_UNIT {
                continue;
            }
            let candidate = camera(unit, sections);
            let (height, width) = candidate.size();
            if height <= MAX_HEIGHT && width <= MAX_WIDTH {
                return candidate;
            }
        }
        camera(FALLBACK_UNIT, FALLBACK_SECTIONS)
    }

    fn levels(&self) -> usize {
        self.cubes[Z].div_ceil(self.sections)
    }

    fn section_width(&self) -> usize {
        (self.cubes[X] + self.cubes[Y] + 2) * self.unit
    }

    /// Height and width.
    pub(super) fn size(&self) -> (usize, usize) {
        let height = (self.cubes[X] + self.cubes[Y] + 2 * self.levels() + 2) * self.unit / 2;
        (height.div_ceil(self.squash), self.sections * self.section_width() - 2 * self.unit)
    }

    /// What each pixel shows of `bricks`, which come with their indices.
    pub(super) fn view(&self, bricks: impl Iterator<Item = (usize, Brick)>) -> Grid<Pixel> {
        let [width, depth, height] = self.cubes;
        let mut space = vec![None; width * depth * height];
        for (index, brick) in bricks {
            let drawn =
                |axis: usize, at: i64| ((at - self.origin[axis]) / self.scale[axis]) as usize;
            let span = |axis| drawn(axis, brick.low[axis])..=drawn(axis, brick.high[axis]);
            for (z, y) in iproduct!(span(Z), span(Y)) {
                space[(z * depth + y) * width..][span(X)].fill(Some(index as u32));
            }
        }

        // The painter's algorithm: back to front, so that nearer cubes cover farther ones.
        let mut pixels = Grid::from_fn(self.size().0, self.size().1, |_, _| None);
        for (y, x) in iproduct!(0..depth, 0..width) {
            self.stamp(&mut pixels, [x, y, 0], 0, GROUND);
        }
        for ((z, y, x), brick) in iproduct!(0..height, 0..depth, 0..width).zip(space) {
            if let Some(brick) = brick {
                self.stamp(&mut pixels, [x, y, z % self.levels() + 1], z / self.levels(), brick);
            }
        }
        if self.squash == 1 {
            outline(&mut pixels);
        }
        pixels
    }

    /// Paints one cube, at a level of its section where the ground is 0.
    fn stamp(
        &self,
        pixels: &mut Grid<Pixel>,
        [x, y, level]: [usize; 3],
        section: usize,
        brick: u32,
    ) {
        let unit = self.unit;
        let left = section * self.section_width() + (x + self.cubes[Y] - 1 - y) * unit;
        let top = (x + y + 2 * (self.levels() - level)) * unit / 2;
        for across in 0..2 * unit {
            let (slope, side) = if across < unit {
                ((unit - across) / 2, Face::Left)
            } else {
                ((across + 1 - unit) / 2, Face::Right)
            };
            for down in
                (slope..2 * unit - slope).filter(|down| (top + down).is_multiple_of(self.squash))
            {
                pixels[((top + down) / self.squash, left + across)] =
                    Some((brick, if down < unit - slope { Face::Top } else { side }));
            }
        }
    }
}

/// Draws a line wherever one brick meets another.
fn outline(pixels: &mut Grid<Pixel>) {
    let brick = |pixel: Pixel| pixel.map(|(brick, _)| brick);
    for (row, column) in iproduct!(0..pixels.height() - 1, 0..pixels.width - 1) {
        let here = brick(pixels[(row, column)]);
        if here != brick(pixels[(row + 1, column)]) || here != brick(pixels[(row, column + 1)]) {
            pixels[(row, column)] = here.map(|brick| (brick, Face::Outline));
        }
    }
}
