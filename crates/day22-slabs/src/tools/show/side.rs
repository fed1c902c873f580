//! The bricks as seen flat from one side: x against z, or y against z.
//!
//! Where several line up, the one in front is the one that is in front in the isometric view.

use itertools::iproduct;
use puzzle_draw::Label;
use puzzle_parse::Grid;

use super::{
    space::{Cube, Space},
    view::{Face, Font, Lettering, Pixel, View},
};
use crate::model::{X, Z};

pub(super) struct Side {
    pub(super) space: Space,
    /// The axis that runs from left to right.
    pub(super) axis: usize,
    pub(super) cube_height: usize,
    pub(super) cube_width: usize,
    pub(super) sections: usize,
    pub(super) font: Font,
    pub(super) lettering: Lettering,
}

impl Side {
    fn levels(&self) -> usize {
        self.space.size[Z].div_ceil(self.sections)
    }

    /// The room for numbers on the left of each section.
    fn margin(&self) -> usize {
        self.font.measure(self.space.digits(Z) + 1)
    }

    fn section_width(&self) -> usize {
        self.margin() + self.space.size[self.axis] * self.cube_width
    }

    /// The top of the ground.
    fn floor(&self) -> usize {
        self.levels() * self.cube_height
    }

    fn ground_height(&self) -> usize {
        self.font.height.div_ceil(2)
    }

    /// The top left of the cube that is `across` from the left at height `z`.
    fn corner(&self, across: usize, z: usize) -> (usize, usize) {
        let top = self.floor() - (z % self.levels() + 1) * self.cube_height;
        (top, z / self.levels() * self.section_width() + self.margin() + across * self.cube_width)
    }
}

impl View for Side {
    fn heading(&self) -> &'static str {
        if self.axis == X { "x against z" } else { "y against z" }
    }

    fn size(&self) -> (usize, usize) {
        let height = self.floor() + self.ground_height() + self.font.padding + self.font.height;
        // The last number may be wider than its cube.
        let number = self.font.measure(self.space.digits(self.axis));
        (height, self.sections * self.section_width() + number.saturating_sub(self.cube_width))
    }

    fn backdrop(&self) -> Grid<Pixel> {
        let (height, width) = self.size();
        let mut pixels = Grid::from_fn(height, width, |_, _| Pixel::Background);
        // A square with a gap around it, or in text a single dot.
        let (rows, columns) = match self.font {
            Font::TERMINAL => (1, 1),
            _ => (self.cube_height - 1, self.cube_width - 1),
        };
        for (z, across) in iproduct!(0..self.space.size[Z], 0..self.space.size[self.axis]) {
            let (top, left) = self.corner(across, z);
            for place in iproduct!(top..top + rows, left..left + columns) {
                pixels[place] = Pixel::Empty;
            }
        }
        let ground = self.floor()..self.floor() + self.ground_height();
        for place in iproduct!(ground, self.margin()..self.section_width()) {
            pixels[place] = Pixel::Ground;
        }
        pixels
    }

    fn stamp(&self, pixels: &mut Grid<Pixel>, &Cube { at, brick }: &Cube) {
        let (top, left) = self.corner(at[self.axis], at[Z]);
        for row in top..top + self.cube_height {
            let start = row * pixels.width + left;
            pixels.cells[start..][..self.cube_width].fill(Pixel::Brick(brick, Face::Left));
        }
    }

    fn axes(&self) -> Vec<Label> {
        let Self { space, axis, font, .. } = *self;
        let mut labels = Vec::new();
        for z in (0..space.size[Z]).step_by((font.height + font.padding).div_ceil(self.cube_height))
        {
            let (top, left) = self.corner(0, z);
            let row = (top + self.cube_height / 2).saturating_sub(font.height / 2);
            labels.push(font.label_before(&space.number(Z, z), row, left - font.width.div_ceil(2)));
        }
        let row = self.size().0 - font.height;
        let number_width = font.measure(space.digits(axis));
        let interval = (number_width + 1).div_ceil(self.cube_width);
        let indent = match font {
            Font::TERMINAL => 0,
            _ => self.cube_width.saturating_sub(number_width) / 2,
        };
        for z in (0..space.size[Z]).step_by(self.levels()) {
            for across in (0..space.size[axis]).step_by(interval) {
                let (_, left) = self.corner(across, z);
                labels.push(font.label(&space.number(axis, across), row, left + indent));
            }
        }
        labels
    }

    fn lettering(&self) -> Lettering {
        self.lettering
    }
}
