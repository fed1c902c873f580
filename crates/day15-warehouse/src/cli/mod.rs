//! This puzzle's side of the shared command line.

mod check;
mod explain;
mod generate;
mod mistakes;
mod show;

use puzzle_cli::{Answers, NoFlags, Part, Parts, Progress, Puzzle, Random};
use puzzle_parse::{Result, count};

use crate::{Move, Plan, Warehouse, part1, part2, push::Outcome, reference, solver};

/// The puzzle, as the command line and the workspace's tools know it.
pub struct WarehouseWoes;

impl Puzzle for WarehouseWoes {
    const NAME: &str = crate::NAME;
    const ABOUT: &str = "A robot that pushes boxes (Advent of Code 2024, day 15)";
    const SAMPLE: &str = include_str!("sample.txt");
    const SIZE: &str = "The side of the map";

    type Model = Plan;
    type Flags = NoFlags;
    type Rules = ();
    type Shape = NoFlags;
    type Check = puzzle_check::Check<Self>;

    fn parse(input: &[u8]) -> Result<Plan> {
        crate::parse(input)
    }

    fn solve(plan: &Plan, (): &(), parts: Parts, _: &Progress) -> Result<Answers> {
        Ok(match parts.0 {
            Some(Part::One) => Answers::new(part1(plan)?.map(u128::from), None),
            None if !plan.warehouse.is_wide() => {
                let [narrow, wide] = solver::run_both(&plan.warehouse, &plan.moves)?;
                Answers::both(narrow.score(), wide.score())
            }
            _ => Answers::new(None, Some(part2(plan)?.into())),
        })
    }

    fn reference(plan: &Plan) -> Answers {
        let map = plan.warehouse.symbols();
        let score = |stretch| Some(reference::score(&map, &plan.moves, stretch).into());
        if plan.warehouse.is_wide() {
            Answers::new(None, score(1))
        } else {
            Answers::new(score(1), score(2))
        }
    }

    fn generate(random: &mut Random, size: Option<usize>, _: &NoFlags) -> Result<String> {
        generate::plan(random, size).map(|plan| plan.to_string())
    }
}

/// The warehouse that each of `parts` starts from, if the part applies.
fn starts(plan: &Plan, parts: Parts) -> impl Iterator<Item = (Part, Warehouse)> {
    parts.iter().filter_map(|part| match part {
        Part::One => (!plan.warehouse.is_wide()).then(|| (part, plan.warehouse.clone())),
        Part::Two => Some((part, plan.warehouse.widened())),
    })
}

/// Makes `moves`, and says what came of the last.
fn advance(warehouse: &mut Warehouse, moves: &[Move]) -> Result<Option<(Move, Outcome)>> {
    let Some((&last, earlier)) = moves.split_last() else { return Ok(None) };
    if !earlier.is_empty() {
        *warehouse = solver::run(warehouse.clone(), earlier)?;
    }
    Ok(Some((last, warehouse.attempt(last))))
}

/// What the robot did, in words.
fn in_words(outcome: &Outcome) -> String {
    match outcome {
        Outcome::Moved(load) if load.is_empty() => "walked".to_owned(),
        Outcome::Moved(load) => format!("pushed {}", count(load.len(), "box")),
        Outcome::Blocked(Some((row, column))) => {
            format!("met the wall at row {row}, column {column}")
        }
        Outcome::Blocked(None) => "met the edge of the map".to_owned(),
    }
}
