//! Every way to settle agrees with the reference, and the fast reader with the grammar.

use itertools::Itertools;
use proptest::{prelude::*, sample::select};
use puzzle_core::{Answers, Puzzle};
use puzzle_testing::{damaged, seeded};

use crate::{
    Brick, ErrorKind, Slabs, Snapshot, Tower,
    fast::{self, SettleError, height_map, reader, tally, tally_by_footprint},
    grammar,
    model::{Packed, X, Y, Z},
    puzzle::text,
    reference, solver,
};

/// Cuboids, mostly thin ones, that may overlap.
fn cuboids(most: usize) -> impl Strategy<Value = Vec<Brick>> {
    let extent = || select(&[0, 0, 0, 0, 0, 1, 2, 4, 6][..]);
    let brick = ([0..6i64, 0..6, 1..most as i64 * 2], [extent(), extent(), extent()]).prop_map(
        |(low, extent)| Brick { low, high: [X, Y, Z].map(|axis| low[axis] + extent[axis]) },
    );
    prop::collection::vec(brick, 1..most)
}

/// Cuboids that do not overlap.
fn apart(most: usize) -> impl Strategy<Value = Vec<Brick>> {
    cuboids(most).prop_map(|bricks| {
        let mut kept: Vec<Brick> = Vec::new();
        for brick in bricks {
            if !kept.iter().any(|other| reference::meet(&brick, other, &[X, Y, Z])) {
                kept.push(brick);
            }
        }
        kept
    })
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_answers_agree_with_the_reference(bricks in apart(90), left in 0..2i64, scale in select(&[1, 1_000_000_000_000][..])) {
        let shift = [left, left, 0];
        let stretch = |brick: &Brick| Brick {
            low: [X, Y, Z].map(|axis| (brick.low[axis] - shift[axis]) * scale),
            high: [X, Y, Z].map(|axis| (brick.high[axis] - shift[axis] + 1) * scale - 1),
        };
        let stretched = text(&bricks.iter().map(stretch).collect_vec());
        let expected = Slabs::reference(&text(&bricks).parse()?);
        let plain = solver::tally(&bricks).unwrap();
        prop_assert_eq!(&Answers::both(plain.safe, plain.falls), &expected);
        prop_assert_eq!(puzzle_core::solve::<Slabs>(stretched.as_bytes())?, expected);
    }

    #[cfg(feature = "tools")]
    #[test]
    fn contacts_are_the_tower_s_in_batches_of_any_size(bricks in apart(60), batch in 1..40usize) {
        let tower = Tower::new(&bricks);
        let pile = crate::tools::pile::Pile::new(&bricks);
        let streamed = pile.all_contacts(batch).collect_vec();
        prop_assert_eq!(streamed.len(), bricks.len());
        for (brick, contacts) in streamed.into_iter().enumerate() {
            prop_assert_eq!(&contacts.rests_on, tower.rests_on(brick));
            prop_assert_eq!(&contacts.carries, tower.carries(brick));
            prop_assert_eq!(contacts, pile.contacts(brick));
        }
    }

    #[cfg(feature = "tools")]
    #[test]
    fn a_brick_taken_out_leaves_the_others_to_settle_again(bricks in apart(30)) {
        let tower = Tower::new(&bricks);
        for removed in 0..bricks.len() {
            let mut others = tower.bricks().to_vec();
            let mut bottoms = tower.landing.bottoms_without(&bricks, removed);
            prop_assert_eq!(bottoms.remove(removed), others.remove(removed).low[Z]);
            if !others.is_empty() {
                prop_assert_eq!(bottoms, Tower::new(&others).landing.bottoms);
            }
        }
    }

    #[test]
    fn the_tower_is_the_reference_one(bricks in apart(60)) {
        let tower = Tower::new(&bricks);
        let in_order = |all: &[Brick]| tower.landing.order().map(|brick| all[brick]).collect_vec();
        prop_assert_eq!(in_order(tower.bricks()), reference::settle(&in_order(&bricks)));
        for (brick, falls) in tower.landing.order().zip(reference::falls(&reference::tower(&bricks))) {
            prop_assert_eq!((tower.falls(brick), tower.chain_reaction(brick).len()), (falls, falls));
        }
    }

    #[test]
    fn overlaps_are_found_exactly(bricks in cuboids(12)) {
        let overlap = |one: usize, other: usize| one != other && reference::meet(&bricks[one], &bricks[other], &[X, Y, Z]);
        let packed = bricks.iter().map(|brick| Packed::new(brick).unwrap()).collect_vec();
        prop_assert_eq!(height_map::tally(&packed), tally_by_footprint(&bricks, u64::MAX).ok());
        prop_assert_eq!(height_map::tally(&packed), solver::tally(&bricks));
        for outcome in [tally(&bricks), tally_by_footprint(&bricks, u64::MAX)] {
            match outcome {
                Err(SettleError::Overlap(one, other)) => prop_assert!(overlap(one, other)),
                _ => prop_assert!((0..bricks.len()).all(|a| (0..a).all(|b| !overlap(a, b)))),
            }
        }
    }

    #[test]
    fn the_reader_agrees_with_the_grammar(input in damaged(columns())) {
        let defined = puzzle_parse::read(&input, "", grammar::snapshot).ok();
        prop_assert_eq!(&crate::parse(&input).ok(), &defined);
        match reader::read::<Brick>(&input) {
            Some(_) => prop_assert_eq!(fast::unpacked_snapshot(&input), defined),
            None => prop_assert!(!defined.is_some_and(|snapshot| is_canonical(&snapshot, &input))),
        }
    }
}

fn is_canonical(snapshot: &Snapshot, input: &[u8]) -> bool {
    let mut numbers =
        snapshot.bricks().iter().flat_map(|brick| brick.low.into_iter().chain(brick.high));
    snapshot.to_string().as_bytes() == input && numbers.all(|n| (0..10_000_000).contains(&n))
}

/// Upright bricks, with numbers of every length.
fn columns() -> impl Strategy<Value = String> {
    let number = || (0..9u32, 1..100_000_000i64).prop_map(|(cut, n)| n / 10i64.pow(cut));
    let brick = [number(), number(), number(), number()]
        .prop_map(|[x, y, z, height]| Brick { low: [x, y, z + 1], high: [x, y, z + 1 + height] });
    prop::collection::vec(brick, 1..6).prop_map(|bricks| text(&bricks))
}

#[test]
fn official_snapshots_agree_with_the_reference() {
    for seed in 0..3 {
        let input = puzzle_core::generate::<Slabs>(seed, None).unwrap();
        let snapshot: Snapshot = input.parse().unwrap();
        assert_eq!(solver::tally(snapshot.bricks()), Some(snapshot.tally));
        let expected = Slabs::reference(&snapshot);
        assert_eq!(puzzle_core::solve::<Slabs>(input.as_bytes()), Ok(expected));
    }
}

#[test]
fn a_tall_tower_passes_thirty_two_bits() {
    let input: String = (1..=100_000).map(|z| format!("0,0,{z}~0,0,{z}\n")).collect();
    assert_eq!(crate::part2(&input.parse().unwrap()), 100_000 * 99_999 / 2);
}

#[test]
fn a_lattice_meets_the_limit_on_crossings() {
    let beams = (0..100).flat_map(|i| {
        [Brick::between([0, i, 1], [99, i, 1]), Brick::between([i, 0, 2], [i, 99, 2])]
    });
    assert_eq!(tally_by_footprint(&beams.collect_vec(), 9_999), Err(SettleError::Crossings(9_999)));
}

#[test]
fn each_error_has_its_kind() {
    for input in ["0,0,1\n", "0,0,0~0,0,1\n", "0,0,1~0,0,2\n0,0,2~0,0,3\n"] {
        assert_eq!(crate::parse(input).unwrap_err().kind(), ErrorKind::InvalidInput, "{input}");
    }
    let text = puzzle_parse::Text::new("0,0,1~0,0,1").unwrap();
    assert_eq!(grammar::describe(text, SettleError::Crossings(1)).kind(), ErrorKind::Limit);
}

#[test]
fn part_2_does_not_count_the_brick_that_is_taken_out() {
    // A beam carries two posts, which carry another beam. Its subtrees' sizes add up to 7.
    let snapshot = crate::parse("0,0,1~4,0,1\n0,0,2~0,0,2\n4,0,2~4,0,2\n0,0,3~4,0,3\n").unwrap();
    assert_eq!(crate::part1(&snapshot), 3);
    assert_eq!(crate::part2(&snapshot), 3);
}

#[test]
fn a_brick_is_packed_whole_or_not_at_all() {
    let largest = Brick::between([4095, 4095, (1 << 26) - 1], [4110, 4110, (1 << 26) + 62]);
    assert_eq!(Packed::new(&largest).map(Packed::unpack), Some(largest));
    for axis in [X, Y, Z] {
        let mut farther = largest;
        let mut longer = largest;
        farther.low[axis] += 1;
        longer.high[axis] += 1;
        assert_eq!([farther, longer].map(|brick| Packed::new(&brick)), [None; 2]);
    }
}

#[test]
fn an_input_read_by_two_threads_keeps_its_order() {
    let input = puzzle_core::generate::<Slabs>(1, Some(60_000)).unwrap();
    assert!(input.len() > 1 << 20 && text(&reader::read(input.as_bytes()).unwrap()) == input);
}

#[test]
fn snapshots_are_equal_by_their_bricks_and_labels_alone() {
    let parse = |text: &str| crate::parse(text).unwrap();
    let lower = parse("\n\n0,0,1~0,0,1 <- A\n");
    assert_eq!(lower.line(0), 3);
    assert_eq!(lower, parse("0,0,1~0,0,1 <- A\n"));
    assert_eq!(lower, parse(&lower.to_string()));
    assert_ne!(lower, parse("\n\n0,0,1~0,0,1 <- B\n"));
    assert_ne!(lower, parse("\n\n0,0,1~0,0,2 <- A\n"));
}
