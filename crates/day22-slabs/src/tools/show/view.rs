//! What the isometric view and the side views have in common.
//!
//! In a terminal, a pixel is a character.

use itertools::iproduct;
use puzzle_draw::Label;
use puzzle_parse::Grid;

use super::space::Cube;

/// One way of looking at the tower.
pub(super) trait View {
    fn heading(&self) -> &'static str;

    /// Height and width.
    fn size(&self) -> (usize, usize);

    /// The view with no brick in it.
    fn backdrop(&self) -> Grid<Pixel>;

    /// Paints `cube` over whatever is there.
    fn stamp(&self, pixels: &mut Grid<Pixel>, cube: &Cube);

    /// The numbers and letters on its axes.
    fn axes(&self) -> Vec<Label>;

    fn lettering(&self) -> Lettering;
}

/// How a view names its bricks.
#[derive(Clone, Copy)]
pub(super) enum Lettering {
    /// Near the middle of each patch of the brick that shows.
    Central,
    /// In text, at the start of each row of the brick.
    EachRow,
    /// In text, in each cube, as people draw it by hand. A cube is this wide.
    EachCube(usize),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pixel {
    Background,
    Empty,
    Ground,
    /// The chosen brick is behind another, or was here until it was taken out.
    Ghost,
    /// A brick's index, and the part of it that shows.
    Brick(u32, Face),
}

impl Pixel {
    pub(super) fn brick(self) -> Option<usize> {
        match self {
            Self::Brick(brick, _) => Some(brick as usize),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Face {
    Top,
    Left,
    Right,
    Outline,
}

impl Face {
    pub(super) const ALL: [Self; 4] = [Self::Top, Self::Left, Self::Right, Self::Outline];
}

/// The room that is left for each character of a label.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Font {
    pub(super) height: usize,
    pub(super) width: usize,
    /// Added once to a label's width.
    pub(super) padding: usize,
}

impl Font {
    pub(super) const TERMINAL: Self = Self { height: 1, width: 1, padding: 0 };
    pub(super) const SMALL: Self = Self { height: 7, width: 5, padding: 2 };
    pub(super) const LARGE: Self = Self { height: 15, width: 7, padding: 4 };

    pub(super) fn measure(self, characters: usize) -> usize {
        characters * self.width + self.padding
    }

    pub(super) fn label(self, text: &str, top: usize, left: usize) -> Label {
        Label {
            top,
            left,
            height: self.height,
            width: self.measure(text.chars().count()),
            text: text.to_owned(),
            detail: String::new(),
        }
    }

    /// A label that ends just before the column `right`.
    pub(super) fn label_before(self, text: &str, top: usize, right: usize) -> Label {
        self.label(text, top, right - self.measure(text.chars().count()))
    }
}

/// Draws a line wherever one brick meets another.
pub(super) fn outline(pixels: &mut Grid<Pixel>) {
    for (row, column) in iproduct!(0..pixels.height() - 1, 0..pixels.width - 1) {
        if let Pixel::Brick(brick, _) = pixels[(row, column)] {
            let own = Some(brick as usize);
            if pixels[(row + 1, column)].brick() != own || pixels[(row, column + 1)].brick() != own
            {
                pixels[(row, column)] = Pixel::Brick(brick, Face::Outline);
            }
        }
    }
}
