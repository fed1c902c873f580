//! One view of the bricks, with their names, and with the chosen one showing through the others.

use puzzle_draw::Label;
use puzzle_parse::Grid;

use super::{
    names::{self, Run},
    space::Cube,
    view::{Font, Lettering, Pixel, View, outline},
};

/// The thickness in pixels of the line around a hidden brick, and of its stripes.
const GHOST_BORDER: usize = 2;
const STRIPE_PITCH: usize = 6;

pub(super) struct Panel {
    pub(super) pixels: Grid<Pixel>,
    pub(super) labels: Vec<Label>,
}

impl Panel {
    pub(super) fn new(
        view: &dyn View,
        font: Font,
        cubes: &[Cube],
        chosen_cubes: &[Cube],
        name: impl Fn(usize) -> String,
    ) -> Self {
        let mut panel = Self { pixels: look(view, cubes), labels: view.axes() };
        if font != Font::TERMINAL {
            outline(&mut panel.pixels);
        }
        let mut named = Vec::new();
        for (brick, runs) in names::runs(&panel.pixels) {
            let labels = panel.letter(view.lettering(), font, &name(brick), &runs);
            if !labels.is_empty() {
                named.push(brick);
            }
            panel.labels.extend(labels);
        }
        if !chosen_cubes.is_empty() {
            for (chosen, runs) in names::runs(&look(view, chosen_cubes)) {
                panel.show_through(chosen, &runs, view.lettering(), font);
                if !named.contains(&chosen) {
                    panel.name_beside(&name(chosen), &runs, view.lettering(), font);
                }
            }
        }
        panel
    }

    fn letter(&mut self, lettering: Lettering, font: Font, name: &str, runs: &[Run]) -> Vec<Label> {
        match lettering {
            Lettering::EachRow => names::spell(name, runs, None, &mut self.pixels),
            Lettering::EachCube(width) => names::spell(name, runs, Some(width), &mut self.pixels),
            Lettering::Central => {
                let patches = names::patches(runs);
                patches.iter().filter_map(|patch| central_label(name, patch, font)).collect()
            }
        }
    }

    /// Marks those of the `chosen` brick's `runs` where something else shows. Pixels are hatched,
    /// so that what is in front can still be made out.
    fn show_through(&mut self, chosen: usize, runs: &[Run], lettering: Lettering, font: Font) {
        let first_row = runs[0].row;
        let last_row = runs[runs.len() - 1].row;
        for &Run { row, start, end } in runs {
            for column in start..end {
                let from_edge = [row - first_row, last_row - row, column - start, end - 1 - column];
                let is_border = from_edge.iter().any(|&distance| distance < GHOST_BORDER);
                let is_stripe = (row + column) % STRIPE_PITCH < GHOST_BORDER;
                let pixel = &mut self.pixels[(row, column)];
                let is_marked = match lettering {
                    Lettering::Central => font == Font::TERMINAL || is_border || is_stripe,
                    // The spaces that tell one brick from the next must stay.
                    Lettering::EachRow | Lettering::EachCube(_) => *pixel != Pixel::Background,
                };
                if is_marked && pixel.brick() != Some(chosen) {
                    *pixel = Pixel::Ghost;
                }
            }
        }
    }

    /// Points at the chosen brick, which has no room for its name, in place of any name in the way.
    fn name_beside(&mut self, name: &str, runs: &[Run], lettering: Lettering, font: Font) {
        // Each cube already has the name of the brick in front, and the caption has this one.
        if matches!(lettering, Lettering::EachCube(_)) {
            return;
        }
        let width = font.measure(name.chars().count() + "<".len());
        let middle = runs[runs.len() / 2];
        let top = middle.row.saturating_sub(font.height / 2);
        let label = if middle.end + width <= self.pixels.width {
            font.label(&format!("<{name}"), top, middle.end)
        } else if width <= middle.start {
            font.label_before(&format!("{name}>"), top, middle.start)
        } else {
            return;
        };
        // A large brick is easy to find, so the other names matter more.
        if font == Font::LARGE && self.labels.iter().any(|other| overlap(other, &label)) {
            return;
        }
        self.labels.retain(|other| !overlap(other, &label));
        self.labels.push(label);
    }
}

fn central_label(name: &str, patch: &[Run], font: Font) -> Option<Label> {
    match font {
        // A spare character keeps two names from running together.
        Font::TERMINAL => names::central(name, patch, Font { padding: 1, ..font }),
        Font::LARGE => {
            names::central(name, patch, font).or_else(|| names::central(name, patch, Font::SMALL))
        }
        _ => names::central(name, patch, font),
    }
}

fn look(view: &dyn View, cubes: &[Cube]) -> Grid<Pixel> {
    let mut pixels = view.backdrop();
    for cube in cubes {
        view.stamp(&mut pixels, cube);
    }
    pixels
}

fn overlap(one: &Label, other: &Label) -> bool {
    one.top < other.top + other.height
        && other.top < one.top + one.height
        && one.left < other.left + other.width
        && other.left < one.left + one.width
}
