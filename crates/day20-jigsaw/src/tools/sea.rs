//! A jigsaw as people want to see it: turned so that its monsters are the right way up.

use puzzle_parse::{Grid, Result, within_limit};

use crate::{Image, Jigsaw, Orientation, Pattern, Sightings, fast, model::Assembly};

const MAX_CELLS: usize = 50_000_000;

pub(super) struct Sea<'a> {
    pub(super) jigsaw: &'a Jigsaw,
    pub(super) assembly: Assembly,
    pub(super) image: Image,
    pub(super) sightings: Sightings,
    /// For each cell of the image, the number from 1 of the first monster that covers it, or 0.
    pub(super) monsters: Grid<u32>,
}

impl<'a> Sea<'a> {
    pub(super) fn new(jigsaw: &'a Jigsaw, pattern: &Pattern) -> Result<Self> {
        within_limit(
            "cells in an image to explain or show",
            (jigsaw.tiles.len() * jigsaw.tiles.inner().pow(2)) as u128,
            MAX_CELLS,
        )?;
        let assembly = jigsaw.assembly.turned(jigsaw.image().hunt(pattern).orientation().inverse());
        let image = fast::join(&jigsaw.tiles, &assembly);
        let sightings = image.hunt_one_way(pattern, Orientation::default());
        let mut monsters =
            Grid { width: image.width(), cells: vec![0; image.height() * image.width()] };
        for (number, (top, left)) in (1..).zip(sightings.places()) {
            for (row, column) in &pattern.cells {
                let cell = &mut monsters[(top + row, left + column)];
                if *cell == 0 {
                    *cell = number;
                }
            }
        }
        Ok(Self { jigsaw, assembly, image, sightings, monsters })
    }

    pub(super) fn size(&self) -> (usize, usize) {
        (self.image.height(), self.image.width())
    }

    pub(super) fn symbol(&self, row: usize, column: usize) -> char {
        if self.monsters[(row, column)] > 0 {
            'O'
        } else {
            crate::model::tiles::symbol(&self.image.is_set(row, column))
        }
    }

    pub(super) fn corner_ids(&self) -> Vec<u32> {
        self.assembly.corners().map(|corner| self.jigsaw.tiles.ids[corner.tile()]).collect()
    }
}
