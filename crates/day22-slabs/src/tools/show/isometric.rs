//! The bricks as seen from above one corner. A tall tower is cut into sections, side by side.

use itertools::iproduct;
use puzzle_draw::Label;
use puzzle_parse::Grid;

use super::{
    space::{Cube, Space},
    view::{Face, Font, Lettering, Pixel, View},
};
use crate::model::{X, Y, Z};

pub(super) struct Isometric {
    pub(super) space: Space,
    /// Half the width of a cube in pixels, which is also its height.
    pub(super) unit: usize,
    pub(super) sections: usize,
    pub(super) font: Font,
}

impl Isometric {
    /// Rows of pixels to each that is kept. Characters are twice as tall as they are wide.
    fn squash(&self) -> usize {
        if self.font == Font::TERMINAL { 2 } else { 1 }
    }

    fn levels(&self) -> usize {
        self.space.size[Z].div_ceil(self.sections)
    }

    /// The room for numbers on the left of each section.
    fn margin(&self) -> usize {
        self.font.measure(self.space.digits(Z).max(self.space.digits(X)) + 2)
    }

    fn section_width(&self) -> usize {
        self.margin() + (self.space.size[X] + self.space.size[Y]) * self.unit
    }

    /// The top left of a cube before squashing, at a level of its section where the ground is 0.
    fn corner(&self, [x, y, level]: [usize; 3], section: usize) -> (usize, usize) {
        let top = (x + y + 2 * (self.levels() - level)) * self.unit / 2;
        let across = (x + self.space.size[Y] - 1 - y) * self.unit;
        (top, section * self.section_width() + self.margin() + across)
    }

    /// Paints a cube with the `pixel` of each face that has one.
    fn paint(
        &self,
        pixels: &mut Grid<Pixel>,
        (top, left): (usize, usize),
        pixel: impl Fn(Face) -> Option<Pixel>,
    ) {
        let unit = self.unit;
        let squash = self.squash();
        for across in 0..2 * unit {
            let (slope, side) = if across < unit {
                ((unit - across) / 2, Face::Left)
            } else {
                ((across + 1 - unit) / 2, Face::Right)
            };
            for down in (slope..2 * unit - slope).filter(|down| (top + down).is_multiple_of(squash))
            {
                let face = if down < unit - slope { Face::Top } else { side };
                if let Some(pixel) = pixel(face) {
                    pixels[((top + down) / squash, left + across)] = pixel;
                }
            }
        }
    }

    /// The numbers of x and y, along the two front edges of the ground.
    fn ground_axes(&self) -> Vec<Label> {
        let Self { space, unit, font, .. } = *self;
        let [width, depth, _] = space.size;
        let interval = (font.height * self.squash()).div_ceil(unit / 2);
        let under = |top: usize| (top + unit).div_ceil(self.squash());
        let mut labels = Vec::new();
        for x in (0..width).step_by(interval) {
            let (top, left) = self.corner([x, depth - 1, 0], 0);
            let text = self.numbered("x", X, x);
            labels.push(font.label_before(&text, under(top), left + unit / 2));
        }
        for y in (0..depth).step_by(interval) {
            let (top, left) = self.corner([width - 1, y, 0], 0);
            labels.push(font.label(&self.numbered("y", Y, y), under(top), left + 3 * unit / 2));
        }
        labels
    }

    /// The first number on an axis says which axis it is.
    fn numbered(&self, letter: &str, axis: usize, cube: usize) -> String {
        let number = self.space.number(axis, cube);
        if cube == 0 { format!("{letter}={number}") } else { number }
    }
}

impl View for Isometric {
    fn heading(&self) -> &'static str {
        "from a corner"
    }

    fn size(&self) -> (usize, usize) {
        let [width, depth, _] = self.space.size;
        let height = (width + depth + 2 * self.levels()) * self.unit / 2;
        let right_margin = self.font.measure(self.space.digits(Y) + 2);
        (
            height.div_ceil(self.squash()) + self.font.height,
            self.sections * self.section_width() + right_margin,
        )
    }

    fn backdrop(&self) -> Grid<Pixel> {
        let (height, width) = self.size();
        let mut pixels = Grid::from_fn(height, width, |_, _| Pixel::Background);
        for (y, x) in iproduct!(0..self.space.size[Y], 0..self.space.size[X]) {
            // The ground has no thickness, which leaves room under its edges for their numbers.
            let surface = |face| if face == Face::Top { Some(Pixel::Ground) } else { None };
            self.paint(&mut pixels, self.corner([x, y, 0], 0), surface);
        }
        pixels
    }

    fn stamp(&self, pixels: &mut Grid<Pixel>, &Cube { at: [x, y, z], brick }: &Cube) {
        let corner = self.corner([x, y, z % self.levels() + 1], z / self.levels());
        self.paint(pixels, corner, |face| Some(Pixel::Brick(brick, face)));
    }

    /// The numbers of z go up the leftmost edge of each section.
    fn axes(&self) -> Vec<Label> {
        let Self { space, unit, font, .. } = *self;
        let squash = self.squash();
        let mut labels = self.ground_axes();
        for z in (0..space.size[Z]).step_by(((font.height + font.padding) * squash).div_ceil(unit))
        {
            let edge = [0, space.size[Y] - 1, z % self.levels() + 1];
            let (top, left) = self.corner(edge, z / self.levels());
            let row = ((top + unit) / squash).saturating_sub(font.height / 2);
            labels.push(font.label_before(&self.numbered("z", Z, z), row, left));
        }
        labels
    }

    fn lettering(&self) -> Lettering {
        Lettering::Central
    }
}
