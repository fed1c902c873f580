//! The puzzle as the shared crates see it: text in, both answers out.

use puzzle_core::{Answers, Part, Parts, Progress, Puzzle, Random};
use puzzle_parse::Result;

use crate::{Plan, fast, generate, part1, part2, reference};

/// The puzzle, as the command line and the workspace's tools know it.
pub struct WarehouseWoes;

impl Puzzle for WarehouseWoes {
    const NAME: &str = crate::NAME;
    const SAMPLE: &str = include_str!("sample.txt");

    type Model = Plan;
    type Rules = ();
    type Shape = ();

    fn parse(input: &[u8]) -> Result<Plan> {
        crate::parse(input)
    }

    fn solve(plan: &Plan, (): &(), parts: Parts, _: &Progress) -> Result<Answers> {
        Ok(match parts.0 {
            Some(Part::One) => Answers::new(part1(plan)?.map(u128::from), None),
            None if !plan.warehouse.is_wide() => {
                let [narrow, wide] = fast::run_both(&plan.warehouse, &plan.moves)?;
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

    fn generate(random: &mut Random, size: Option<usize>, _: &()) -> Result<String> {
        generate::plan(random, size).map(|plan| plan.to_string())
    }
}
