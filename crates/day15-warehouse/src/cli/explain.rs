//! The warehouse after any move, and what each box scores there.

use std::fmt;

use itertools::Itertools;
use puzzle_cli::{Explain, Part, Parts, Progress, excerpt, listing};
use puzzle_parse::{Error, Result, count};
use serde::{Serialize, Serializer};

use super::{WarehouseWoes, advance, outcome, starts};
use crate::{Move, Plan, Step, Warehouse, warehouse::score};

#[derive(Default, clap::Args)]
pub struct Focus {
    /// Stop after move N, and say what it did
    #[arg(long, value_name = "N")]
    step: Option<usize>,
    /// Print the map after every move, for part 1 unless --part says otherwise
    #[arg(long)]
    trace: bool,
}

#[derive(Serialize)]
struct Working<'a> {
    parts: Vec<State<'a>>,
}

/// One part's warehouse after some moves.
#[derive(Serialize)]
struct State<'a> {
    part: Part,
    moves: usize,
    last_move: Option<LastMove>,
    #[serde(rename = "map", serialize_with = "rows")]
    warehouse: Warehouse,
    boxes: Vec<Scored>,
    score: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    trace: Option<Trace<'a>>,
}

#[derive(Serialize)]
struct Scored {
    row: usize,
    column: usize,
    score: u64,
}

#[derive(Serialize)]
struct LastMove {
    direction: char,
    outcome: String,
    pushed: Vec<(usize, usize)>,
    blocked: bool,
    wall: Option<(usize, usize)>,
}

/// Every state, worked out as it is printed.
struct Trace<'a>(Warehouse, &'a [Move]);

impl Explain for WarehouseWoes {
    type Focus = Focus;

    fn explain<'a>(
        plan: &'a Plan,
        (): &'a (),
        parts: Parts,
        focus: &Focus,
        _: &Progress,
    ) -> Result<impl fmt::Display + Serialize + use<'a>> {
        let step = focus.step.unwrap_or(plan.moves.len());
        let Some(moves) = plan.moves.get(..step) else {
            return Err(Error::new(format!(
                "there is no move {step}: the input has {}",
                count(plan.moves.len(), "move")
            )));
        };
        let state = |(part, mut warehouse): (Part, Warehouse)| {
            let trace = focus.trace.then(|| Trace(warehouse.clone(), moves));
            let last_move =
                advance(&mut warehouse, moves)?.filter(|_| focus.step.is_some()).map(LastMove::new);
            let boxes = warehouse
                .boxes()
                .map(|(row, column)| Scored { row, column, score: score((row, column)) })
                .collect();
            Ok(State {
                part,
                moves: step,
                last_move,
                boxes,
                score: warehouse.score().to_string(),
                warehouse,
                trace,
            })
        };
        let parts = starts(plan, parts)
            .take(if focus.trace { 1 } else { 2 })
            .map(state)
            .collect::<Result<_>>()?;
        Ok(Working { parts })
    }
}

impl LastMove {
    fn new((step, result): (Move, Step)) -> Self {
        let (outcome, blocked) = (outcome(&result), matches!(result, Step::Blocked(_)));
        let (pushed, wall) = match result {
            Step::Walked => (Vec::new(), None),
            Step::Pushed(boxes) => (boxes, None),
            Step::Blocked(wall) => (Vec::new(), wall),
        };
        Self { direction: step.symbol(), outcome, pushed, blocked, wall }
    }
}

impl Trace<'_> {
    fn maps(&self) -> impl Iterator<Item = String> {
        let after = self.1.iter().scan(self.0.clone(), |warehouse, &step| {
            warehouse.step(step);
            Some(warehouse.to_string())
        });
        [self.0.to_string()].into_iter().chain(after)
    }
}

impl Serialize for Trace<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.maps().map(|map| map.lines().map(str::to_owned).collect_vec()))
    }
}

fn rows<S: Serializer>(warehouse: &Warehouse, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(warehouse.to_string().lines())
}

impl fmt::Display for Working<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.parts.is_empty() {
            return writeln!(f, "Part 1 does not apply: the map is already wide.");
        }
        write!(f, "{}", self.parts.iter().format("\n"))
    }
}

impl fmt::Display for State<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(trace) = &self.trace {
            let headings = ["Initial state".to_owned()]
                .into_iter()
                .chain(trace.1.iter().map(|step| format!("\nMove {step}")));
            return headings
                .zip(trace.maps())
                .try_for_each(|(heading, map)| write!(f, "{heading}:\n{map}"));
        }
        let Self { part, warehouse, score, .. } = self;
        writeln!(f, "Part {part}, after {}:", count(self.moves, "move"))?;
        f.write_str(&excerpt((warehouse.height(), warehouse.width()), |row, column| {
            warehouse.symbol(row, column).into()
        }))?;
        if let Some(LastMove { direction, outcome, pushed, .. }) = &self.last_move {
            writeln!(f, "Move {} is {direction}: the robot {outcome}.", self.moves)?;
            if !pushed.is_empty() {
                f.write_str(&listing(
                    [">from row", ">column"],
                    pushed.iter().map(|(row, column)| [row.to_string(), column.to_string()]),
                ))?;
            }
        }
        writeln!(
            f,
            "Each box scores 100 × row + column, and the sum over {} is {score}.",
            count(self.boxes.len(), "box")
        )?;
        let cells = |scored: &Scored| {
            [scored.row.to_string(), scored.column.to_string(), scored.score.to_string()]
        };
        f.write_str(&listing([">row", ">column", ">score"], self.boxes.iter().map(cells)))
    }
}
