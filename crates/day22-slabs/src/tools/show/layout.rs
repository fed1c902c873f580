//! Chooses the views and their sizes, and puts them side by side in one picture.

use itertools::{Itertools, iproduct};
use puzzle_draw::Label;
use puzzle_parse::Grid;

use super::{
    isometric::Isometric,
    panel::Panel,
    side::Side,
    space::Space,
    view::{Font, Lettering, Pixel, View},
};
use crate::{
    Brick,
    model::{X, Y, Z},
};

/// The height and width in pixels to stay within.
const MAX_HEIGHT: usize = 1100;
const MAX_WIDTH: usize = 1560;
/// Leaves room for a caption under a small tower.
const LEAST_WIDTH: usize = 700;
/// The heights of cube to try, best first. The last fits any tower.
const UNITS: [usize; 9] = [32, 24, 20, 16, 12, 10, 8, 6, 4];
const FALLBACK_UNIT: usize = 2;
const MAX_SECTIONS: usize = 4;
/// Smaller cubes are better than sections, down to this size.
const MAX_SECTIONED_UNIT: usize = 12;
/// The smallest cubes that get the large font.
const LARGE_FONT_UNIT: usize = 20;

/// The width of terminal that the two side views should fit.
const TEXT_WIDTH: usize = 80;
/// The least width of a cube in a side view in text: a symbol and a space.
const LEAST_TEXT_CUBE: usize = 2;
const TEXT_UNIT: usize = 2;
/// Up to this height, side views that name every cube are all that text needs.
const TINY_HEIGHT: usize = 40;

pub(super) struct Layout {
    space: Space,
    font: Font,
    views: Vec<Box<dyn View>>,
    pub(super) has_isometric_view: bool,
    pub(super) sections: usize,
}

pub(super) struct Picture {
    pub(super) pixels: Grid<Pixel>,
    pub(super) labels: Vec<Label>,
}

impl Layout {
    /// The largest cubes that fit.
    pub(super) fn for_pixels(space: Space) -> Self {
        for (unit, sections) in iproduct!(UNITS, 1..=MAX_SECTIONS) {
            if sections > 1 && unit > MAX_SECTIONED_UNIT {
                continue;
            }
            let layout = Self::with_cubes(space, unit, sections);
            let (height, width) = layout.size();
            if height <= MAX_HEIGHT && width <= MAX_WIDTH {
                return layout;
            }
        }
        Self::with_cubes(space, FALLBACK_UNIT, 1)
    }

    fn with_cubes(space: Space, unit: usize, sections: usize) -> Self {
        let font = if unit >= LARGE_FONT_UNIT { Font::LARGE } else { Font::SMALL };
        let side = |axis| Side {
            space,
            axis,
            cube_height: unit,
            cube_width: unit,
            sections,
            font,
            lettering: Lettering::Central,
        };
        let isometric = Isometric { space, unit, sections, font };
        let views: Vec<Box<dyn View>> =
            vec![Box::new(isometric), Box::new(side(X)), Box::new(side(Y))];
        Self { space, font, views, has_isometric_view: true, sections }
    }

    /// The side views come first, since a narrow terminal cuts off the right of a picture.
    pub(super) fn for_text(space: Space, longest_name: usize) -> Self {
        let font = Font::TERMINAL;
        let margins = 2 * (space.digits(Z) + 1) + Self::gap(font);
        let room = TEXT_WIDTH.saturating_sub(margins) / (space.size[X] + space.size[Y]);
        let named_width = longest_name + LEAST_TEXT_CUBE;
        let names_cubes = named_width <= room;
        let cube_width = room.clamp(LEAST_TEXT_CUBE, named_width);
        let lettering =
            if names_cubes { Lettering::EachCube(cube_width) } else { Lettering::EachRow };
        let side =
            |axis| Side { space, axis, cube_height: 1, cube_width, sections: 1, font, lettering };
        let mut views: Vec<Box<dyn View>> = vec![Box::new(side(X)), Box::new(side(Y))];
        let has_isometric_view = !names_cubes || space.size[Z] > TINY_HEIGHT;
        if has_isometric_view {
            views.push(Box::new(Isometric { space, unit: TEXT_UNIT, sections: 1, font }));
        }
        Self { space, font, views, has_isometric_view, sections: 1 }
    }

    /// The space between two views.
    fn gap(font: Font) -> usize {
        font.measure(4)
    }

    /// The width of a view with its heading.
    fn width_of(&self, view: &dyn View) -> usize {
        view.size().1.max(self.font.measure(view.heading().len()))
    }

    fn width_of_views(&self) -> usize {
        let widths: usize = self.views.iter().map(|view| self.width_of(view.as_ref())).sum();
        widths + (self.views.len() - 1) * Self::gap(self.font)
    }

    fn heading_height(&self) -> usize {
        self.font.height + 2 * self.font.padding
    }

    /// Height and width.
    pub(super) fn size(&self) -> (usize, usize) {
        let tallest = self.views.iter().map(|view| view.size().0).max().unwrap_or(0);
        let least_width = if self.font == Font::TERMINAL { 0 } else { LEAST_WIDTH };
        (self.heading_height() + tallest, self.width_of_views().max(least_width))
    }

    /// Every view of `bricks`, which come with their indices. The `chosen` one can be seen in
    /// each, even if it is behind the others, or is not among them.
    pub(super) fn draw(
        &self,
        bricks: impl Iterator<Item = (usize, Brick)>,
        chosen: Option<(usize, Brick)>,
        name: impl Fn(usize) -> String,
    ) -> Picture {
        // Where scaling down puts several bricks in one cube, the last one gets it.
        let chosen_last = bricks.sorted_by_key(|&brick| Some(brick) == chosen);
        let cubes = self.space.cubes(chosen_last);
        let chosen_cubes = self.space.cubes(chosen.into_iter());

        let (height, width) = self.size();
        let mut pixels = Grid::from_fn(height, width, |_, _| Pixel::Background);
        let mut labels = Vec::new();
        let mut left = (width - self.width_of_views()) / 2;
        for view in &self.views {
            let panel = Panel::new(view.as_ref(), self.font, &cubes, &chosen_cubes, &name);
            let top = if self.font == Font::TERMINAL {
                self.heading_height()
            } else {
                height - view.size().0
            };
            for (row, part) in panel.pixels.rows().enumerate() {
                pixels.cells[(top + row) * width + left..][..part.len()].copy_from_slice(part);
            }
            labels.push(self.font.label(view.heading(), top - self.heading_height(), left));
            for label in panel.labels {
                labels.push(Label { top: top + label.top, left: left + label.left, ..label });
            }
            left += self.width_of(view.as_ref()) + Self::gap(self.font);
        }
        Picture { pixels, labels }
    }
}
