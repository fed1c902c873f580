//! `day20_jigsaw`.

use std::{fmt::Display, hash::Hash, str::FromStr};

use day20_jigsaw::{
    Doubt, Error, Image, Jigsaw, Orientation, Pattern, Sightings, parse, part1, part2,
};

use super::{Bytes, implements};
use crate::release::inputs::TILES;

#[test]
fn signatures() {
    let _: fn(Bytes) -> Result<Jigsaw, Error> = parse;
    let _: fn(&Jigsaw) -> u128 = part1;
    let _: fn(&Jigsaw) -> u64 = part2;

    implements!(Jigsaw: Eq + Display + FromStr<Err = Error>);
    let _: fn(&Jigsaw) -> usize = Jigsaw::rows;
    let _: fn(&Jigsaw) -> usize = Jigsaw::columns;
    let _: fn(&Jigsaw) -> Image = Jigsaw::image;
    let _: fn(&Jigsaw, &Pattern) -> Option<Doubt> = Jigsaw::doubt;

    implements!(Image: Eq + Display);
    let _: fn(&Image) -> usize = Image::height;
    let _: fn(&Image) -> usize = Image::width;
    let _: fn(&Image, usize, usize) -> bool = Image::is_set;
    let _: fn(&Image, &Pattern) -> Sightings = Image::hunt;

    implements!(Pattern: Eq + Display + FromStr<Err = Error>);
    let _: fn() -> &'static Pattern = Pattern::sea_monster;
    let _: fn(Bytes) -> Result<Pattern, Error> = Pattern::parse;

    implements!(Sightings: Eq);
    let _: fn(&Sightings) -> Orientation = Sightings::orientation;
    let _: fn(&Sightings) -> u64 = Sightings::count;
    let _: fn(&Sightings) -> u64 = Sightings::covered;
    let _: fn(&Sightings) -> u64 = Sightings::roughness;

    implements!(Orientation: Copy + Default + Eq + Hash + Display);
    let _: fn(Orientation) -> bool = Orientation::is_mirrored;
    let _: fn(Orientation) -> u32 = Orientation::degrees;

    // `Doubt` is non-exhaustive, so it may gain variants.
    implements!(Doubt: Copy + Eq + Display);
    let _: fn(u128, u64) -> Doubt = Doubt::OtherAnswers;
    let _: Doubt = Doubt::Undecided;
}

#[test]
fn meanings() {
    let jigsaw = parse(Bytes(TILES)).unwrap();
    assert_eq!(part1(&jigsaw), 10);
    assert_eq!(part2(&jigsaw), 3);
    assert_eq!(jigsaw.rows() * jigsaw.columns(), 2);
    assert_eq!(jigsaw.to_string().parse::<Jigsaw>().unwrap(), jigsaw);
    let placements: Vec<(u32, Orientation)> = jigsaw.placements().collect();
    assert_eq!(placements.iter().map(|(id, _)| id).product::<u32>(), 10);

    let image = jigsaw.image();
    assert_eq!((image.height(), image.width()), (2 * jigsaw.rows(), 2 * jigsaw.columns()));
    let dots = image.hunt(&Pattern::parse(Bytes("#")).unwrap());
    assert_eq!([dots.count(), dots.covered(), dots.roughness()], [3, 3, 0]);
    let places: Vec<(usize, usize)> = dots.places().collect();
    assert_eq!(places.len(), 3);
    assert!(places.iter().all(|&(row, column)| image.is_set(row, column)));

    assert_eq!(Pattern::sea_monster().to_string().matches('#').count(), 15);
    assert_eq!(Orientation::default().degrees(), 0);
    assert!(!Orientation::default().is_mirrored());
}
