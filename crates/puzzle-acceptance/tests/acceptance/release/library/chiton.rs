//! `day15_chiton`, and the `Error` that all five libraries share.

use std::{fmt::Display, str::FromStr};

use day15_chiton::{Cave, Error, parse, part1, part2};

use super::{Bytes, implements};
use crate::release::inputs::CAVE;

#[test]
fn signatures() {
    let _: fn(Bytes) -> Result<Cave, Error> = parse;
    let _: fn(&Cave) -> u64 = part1;
    let _: fn(&Cave) -> Result<u64, Error> = part2;

    implements!(Cave: Eq + Display + FromStr<Err = Error>);
    let _: fn(&Cave) -> usize = Cave::width;
    let _: fn(&Cave) -> usize = Cave::height;
    let _: fn(&Cave, usize, usize) -> u8 = Cave::risk;
    let _: fn(&Cave, usize) -> Result<u64, Error> = Cave::least_risk;
    let _: fn(&Cave, usize) -> Result<Vec<(usize, usize)>, Error> = Cave::safest_path;

    implements!(Error: Eq + std::error::Error);
    let _: fn(&Error) -> &str = Error::message;
    let _: fn(&Error) -> Option<usize> = Error::line;
    let _: fn(&Error) -> Option<usize> = Error::column;
    let _: fn(&Error) -> Option<&str> = Error::hint;
}

#[test]
fn meanings() {
    let cave = parse(Bytes(CAVE)).unwrap();
    assert_eq!(part1(&cave), 4);
    assert_eq!(part2(&cave), cave.least_risk(5));
    assert_eq!(cave.safest_path(1).unwrap(), [(0, 0), (1, 0), (1, 1), (1, 2), (2, 2)]);
    assert_eq!(cave.to_string(), CAVE);
    assert!(cave.least_risk(0).is_err());

    let row: Cave = "19".parse().unwrap();
    assert_eq!((row.height(), row.width()), (1, 2));
    assert_eq!([row.risk(0, 1), row.risk(1, 0), row.risk(0, 3)], [9, 2, 1]);
}

#[test]
fn the_libraries_share_one_error_that_counts_from_1() {
    let error = parse("111\n11x\n").unwrap_err();
    assert_eq!((error.line(), error.column()), (Some(2), Some(3)));

    let error: day15_warehouse::Error = error;
    let error: day20_jigsaw::Error = error;
    let error: day22_slabs::Error = error;
    let _: sokoban::Error = error;
}
