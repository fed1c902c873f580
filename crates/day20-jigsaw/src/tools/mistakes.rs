//! Solvers that are wrong on purpose, in the ways that people's often are. All are right in part 1.

use itertools::{Itertools, iproduct};
use puzzle_core::{Mistake, Part};

use super::sea::Sea;
use crate::{Jigsaw, Pattern, part1};

const BORDER: &str = "misses monsters that touch the border of the image";
const OVERLAP: &str = "searches the text for matches that do not overlap, but monsters can";

// The borders of the image, as bits of a set.
const BOTTOM: u8 = 0b0001;
const RIGHT: u8 = 0b0010;
const TOP: u8 = 0b0100;
const LEFT: u8 = 0b1000;

pub(super) fn all() -> Vec<Mistake<Jigsaw>> {
    // Every set of borders, starting with the pair that an off-by-one loop misses.
    let sides = || [BOTTOM | RIGHT].into_iter().chain(1..=BOTTOM | RIGHT | TOP | LEFT).unique();
    let mut mistakes = vec![finding(
        "finds no monster at all: check how it joins the tiles and turns the image",
        |_| vec![0],
    )];
    mistakes.extend(sides().map(|missed| finding(BORDER, move |sea| vec![clear_of(sea, missed)])));
    mistakes.extend([
        finding(OVERLAP, |sea| vec![in_one_string(sea)]),
        finding(OVERLAP, |sea| vec![line_by_line(sea, 1)]),
        finding(OVERLAP, |sea| vec![line_by_line(sea, 2)]),
        // The rest depend on which way up the program happens to assemble the image.
        finding("misses some of the eight orientations, which are four turns of the image and of its mirror", |sea| {
            let hunted = sea.jigsaw.image().hunt(Pattern::sea_monster());
            let all = sea.sightings.count() as usize;
            if hunted.orientation().is_mirrored() { vec![0, all] } else { vec![all, 0] }
        }),
        finding(BORDER, move |sea| sides().map(|missed| clear_of(sea, missed)).collect()),
    ]);
    mistakes
}

/// A mistake from the numbers of monsters that it may find.
fn finding(
    description: &'static str,
    found: impl Fn(&Sea) -> Vec<usize> + 'static,
) -> Mistake<Jigsaw> {
    Mistake::any_of(description, move |jigsaw, part| {
        let pattern = Pattern::sea_monster();
        let right_in_part1 = || u64::try_from(part1(jigsaw)).into_iter().collect();
        if part == Part::One {
            return right_in_part1();
        }
        let Ok(sea) = Sea::new(jigsaw, pattern) else { return right_in_part1() };
        let water = sea.sightings.covered() + sea.sightings.roughness();
        found(&sea)
            .into_iter()
            .map(|found| water.saturating_sub((found * pattern.cells.len()) as u64))
            .collect()
    })
}

/// The monsters that touch none of the `sides`.
fn clear_of(sea: &Sea, sides: u8) -> usize {
    let (height, width) = sea.size();
    let size = Pattern::sea_monster().size;
    let is_clear = |&(top, left): &(usize, usize)| {
        let touches = [
            (BOTTOM, top + size.0 == height),
            (RIGHT, left + size.1 == width),
            (TOP, top == 0),
            (LEFT, left == 0),
        ];
        !touches.into_iter().any(|(side, is_touched)| is_touched && sides & side != 0)
    };
    sea.sightings.places().filter(is_clear).count()
}

/// The monsters that one regex finds in all the rows joined. Each match uses up three rows.
fn in_one_string(sea: &Sea) -> usize {
    let size = Pattern::sea_monster().size;
    let mut resume = (0, 0);
    let mut found = 0;
    for (top, left) in sea.sightings.places() {
        if (top, left) >= resume {
            resume = (top + size.0 - 1, left + size.1);
            found += 1;
        }
    }
    found
}

/// The monsters found by searching each line for one `row` of the pattern, then testing the rest.
fn line_by_line(sea: &Sea, row: usize) -> usize {
    let pattern = Pattern::sea_monster();
    let (height, width) = sea.size();
    let mut resume = (0, 0);
    let mut found = 0;
    for (top, left) in iproduct!(0..height, 0..(width + 1).saturating_sub(pattern.size.1)) {
        let is_set = |cell: &(usize, usize)| sea.image.is_set(top + cell.0, left + cell.1);
        if (top, left) >= resume && pattern.cells.iter().filter(|cell| cell.0 == row).all(is_set) {
            resume = (top, left + pattern.size.1);
            found += usize::from(pattern.cells.iter().all(is_set));
        }
    }
    found
}
