//! `day15_warehouse`.

use std::{fmt::Display, hash::Hash, str::FromStr};

use day15_warehouse::{Error, Move, Plan, Step, Warehouse, parse, part1, part2};

use super::{Bytes, implements};
use crate::release::inputs::WAREHOUSE;

#[test]
fn signatures() {
    let _: fn(Bytes) -> Result<Plan, Error> = parse;
    let _: fn(&Plan) -> Result<Option<u64>, Error> = part1;
    let _: fn(&Plan) -> Result<u64, Error> = part2;

    implements!(Plan: Eq + Display + FromStr<Err = Error>);
    let _: fn(&Plan) -> &Warehouse = Plan::warehouse;
    let _: fn(&Plan) -> &[Move] = Plan::moves;

    implements!(Warehouse: Eq + Display);
    let _: fn(&Warehouse) -> usize = Warehouse::width;
    let _: fn(&Warehouse) -> usize = Warehouse::height;
    let _: fn(&Warehouse) -> bool = Warehouse::is_wide;
    let _: fn(&Warehouse) -> (usize, usize) = Warehouse::robot;
    let _: fn(&Warehouse) -> u64 = Warehouse::score;
    let _: fn(&Warehouse) -> Warehouse = Warehouse::widened;
    let _: fn(&mut Warehouse, Move) -> Step = Warehouse::step;

    implements!(Move: Copy + Eq + Hash + Display);
    implements!(Step: Eq);
    let _: fn(Vec<(usize, usize)>) -> Step = Step::Pushed;
    let _: fn(Option<(usize, usize)>) -> Step = Step::Blocked;
}

#[test]
fn the_enums_have_no_new_variant() {
    for step in [Move::Left, Move::Right, Move::Up, Move::Down] {
        let (symbol, discriminant) = match step {
            Move::Left => ("<", 0),
            Move::Right => (">", 1),
            Move::Up => ("^", 2),
            Move::Down => ("v", 3),
        };
        assert_eq!(step.to_string(), symbol);
        assert_eq!(step as u8, discriminant);
    }
    let _ = |step: Step| match step {
        Step::Walked | Step::Pushed(_) | Step::Blocked(_) => (),
    };
}

#[test]
fn meanings() {
    let plan = parse(Bytes(WAREHOUSE)).unwrap();
    assert_eq!(part1(&plan), Ok(Some(103)));
    assert_eq!(part2(&plan), Ok(105));
    assert_eq!(plan.moves(), [Move::Right, Move::Right]);
    assert_eq!(plan.to_string().parse::<Plan>().unwrap(), plan);

    let mut wide = plan.warehouse().widened();
    assert!(wide.is_wide());
    assert_eq!((wide.height(), wide.width()), (3, 10));
    assert_eq!(wide.step(Move::Up), Step::Blocked(Some((0, 2))));
    assert_eq!(wide.step(Move::Right), Step::Walked);
    assert_eq!(wide.step(Move::Right), Step::Pushed(vec![(1, 4)]));
    assert_eq!(wide.robot(), (1, 4));
    assert_eq!(wide.boxes().collect::<Vec<(usize, usize)>>(), [(1, 5)]);
    assert_eq!(wide.score(), 105);
    assert_eq!(wide.to_string(), "##########\n##..@[].##\n##########\n");
}
