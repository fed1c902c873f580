//! `day22_slabs`.

use std::{fmt::Display, hash::Hash, str::FromStr};

use day22_slabs::{Brick, Error, Snapshot, Tower, parse, part1, part2};

use super::{Bytes, implements};
use crate::release::inputs::BRICKS;

#[test]
fn signatures() {
    let _: fn(Bytes) -> Result<Snapshot, Error> = parse;
    let _: fn(&Snapshot) -> u64 = part1;
    let _: fn(&Snapshot) -> u64 = part2;

    implements!(Snapshot: Eq + Display + FromStr<Err = Error>);
    let _: fn(&Snapshot) -> &[Brick] = Snapshot::bricks;
    let _: fn(&Snapshot, usize) -> Option<&str> = Snapshot::label;
    let _: fn(&Snapshot, usize) -> usize = Snapshot::line;
    let _: fn(&Snapshot) -> Tower = Snapshot::tower;

    implements!(Tower: Eq);
    let _: fn(&Tower) -> &[Brick] = Tower::bricks;
    let _: fn(&Tower, usize) -> &[usize] = Tower::rests_on;
    let _: fn(&Tower, usize) -> &[usize] = Tower::carries;
    let _: fn(&Tower, usize) -> usize = Tower::falls;
    let _: fn(&Tower, usize) -> Vec<usize> = Tower::chain_reaction;

    implements!(Brick: Copy + Eq + Hash + Display);
    let _: fn(&Brick) -> [i64; 3] = Brick::low;
    let _: fn(&Brick) -> [i64; 3] = Brick::high;
}

#[test]
fn meanings() {
    let snapshot = parse(Bytes(BRICKS)).unwrap();
    assert_eq!(part1(&snapshot), 1);
    assert_eq!(part2(&snapshot), 3);
    assert_eq!([snapshot.label(0), snapshot.label(1)], [Some("A"), None]);
    assert_eq!(snapshot.line(2), 3);
    assert_eq!(snapshot.bricks()[2].to_string(), "1,2,9~1,2,10");
    assert_eq!(snapshot.to_string().parse::<Snapshot>().unwrap(), snapshot);

    let tower = snapshot.tower();
    assert_eq!(tower.bricks()[2].low(), [1, 2, 3]);
    assert_eq!(tower.bricks()[2].high(), [1, 2, 4]);
    assert_eq!(tower.rests_on(1), [0]);
    assert_eq!(tower.carries(1), [2]);
    assert_eq!(tower.falls(0), 2);
    assert_eq!(tower.chain_reaction(0), [1, 2]);
}
