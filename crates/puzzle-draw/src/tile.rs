//! How one kind of cell looks, in pixels and in characters.

use std::fmt::Display;

use crate::{
    Art,
    colour::{self, Rgb},
};

/// How one kind of cell looks.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tile {
    pub(crate) colour: Rgb,
    pub(crate) ground: Rgb,
    pub(crate) art: Option<Art>,
    /// What a terminal shows. It must tell tiles apart without colour.
    pub glyph: String,
    /// Written over the picture, where there is room.
    pub(crate) label: Option<String>,
    pub(crate) legend: Option<&'static str>,
    description: Option<String>,
}

impl Tile {
    /// A cell of one colour.
    pub fn flat(colour: Rgb, glyph: impl Display) -> Self {
        Self {
            colour,
            ground: colour,
            art: None,
            glyph: glyph.to_string(),
            label: None,
            legend: None,
            description: None,
        }
    }

    /// A drawing on the floor.
    pub fn drawn(art: Art, colour: Rgb, glyph: impl Display) -> Self {
        Self { art: Some(art), ground: colour::FLOOR, ..Self::flat(colour, glyph) }
    }

    /// Puts the drawing on another colour than the floor's.
    pub fn on(self, ground: Rgb) -> Self {
        Self { ground, ..self }
    }

    /// Writes `label` over the drawing, where there is room.
    pub fn labelled(self, label: impl Display) -> Self {
        Self { label: Some(label.to_string()), ..self }
    }

    /// Lists the tile in the legend. Tiles with the same meaning share an entry.
    pub fn meaning(self, legend: &'static str) -> Self {
        Self { legend: Some(legend), ..self }
    }

    /// Sets what the player says when the tile is pointed at, in place of its meaning.
    pub fn described(self, description: impl Display) -> Self {
        Self { description: Some(description.to_string()), ..self }
    }

    pub(crate) fn description(&self) -> &str {
        self.description.as_deref().or(self.legend).unwrap_or_default()
    }

    /// The colours of the glyph and of its background.
    pub fn inks(&self) -> (Rgb, Rgb) {
        match self.art {
            Some(Art::BRICKS) => (colour::MIST, self.colour),
            Some(_) => (self.colour, self.ground),
            None => (colour::mix(self.colour, colour::ink_on(self.colour), 70), self.colour),
        }
    }
}
