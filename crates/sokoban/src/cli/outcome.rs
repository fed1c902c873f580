//! What `solve` and `optimize` say of a level, while they work on it and afterwards.

use std::time::Duration;

use puzzle_parse::grouped;
use serde_json::{Value, json};

use sokoban_rules::{Level, Replay, Score};
use sokoban_solver::{Limit, Metric, OptimizerProgress, SearchProgress, Verdict};

/// How the work on a level is going.
#[derive(Clone, Copy)]
pub(super) enum Activity {
    /// The metric is what a lower bound counts.
    Solving(SearchProgress, Metric),
    Optimizing(OptimizerProgress),
}

impl Activity {
    pub(super) fn describe(self, number: usize, level: &Level) -> String {
        match self {
            Self::Solving(SearchProgress { positions, packed, lower_bound, .. }, metric) => {
                let achieved = match (lower_bound, packed) {
                    (Some(bound), _) => format!("at least {bound} {}, ", name(metric)),
                    (None, Some(packed)) => format!("{packed} of {} packed, ", level.boxes()),
                    (None, None) => String::new(),
                };
                format!("level {number}: {achieved}{} positions", grouped(positions.into()))
            }
            Self::Optimizing(OptimizerProgress { moves, pushes, .. }) => {
                format!("level {number}: down to {}", Score { moves, pushes })
            }
        }
    }
}

/// How the work on a level ended.
pub(super) struct Outcome {
    pub(super) verdict: Verdict,
    /// The count that the solver has proved no solution can have fewer of.
    pub(super) proven_fewest: Option<Metric>,
    /// The positions that the solver had examined at its last report, if it ran.
    pub(super) positions: Option<u64>,
    /// If the optimizer had the solution.
    pub(super) optimization: Option<Optimization>,
    /// Whether the user cut the work short, which the library reports as the time limit.
    pub(super) is_interrupted: bool,
}

pub(super) struct Optimization {
    pub(super) original: Score,
    /// With none, the solution is proven to be the best.
    pub(super) limit: Option<Limit>,
}

impl Outcome {
    pub(super) fn solution(&self) -> Option<&Replay> {
        if let Verdict::Solved(replay) = &self.verdict { Some(replay) } else { None }
    }

    pub(super) fn status(&self) -> &'static str {
        match self.verdict {
            Verdict::Solved(_) => "solved",
            Verdict::Unsolvable => "unsolvable",
            Verdict::GaveUp(_) => "gave-up",
        }
    }

    pub(super) fn to_json(&self, number: usize, time: Duration) -> Value {
        let solution = self.solution();
        let mut object = json!({
            "level": number,
            "status": self.status(),
            "solution": solution.map(Replay::lurd),
            "moves": solution.map(Replay::moves),
            "pushes": solution.map(Replay::pushes),
            "seconds": time.as_micros() as f64 / 1e6,
        });
        if let Some(positions) = self.positions {
            object["positions"] = json!(positions);
        }
        if let Some(metric) = self.proven_fewest {
            object["proven_fewest"] = json!(name(metric));
        }
        if let Some(Optimization { original, limit }) = &self.optimization {
            object["original_moves"] = json!(original.moves);
            object["original_pushes"] = json!(original.pushes);
            object["optimal"] = json!(limit.is_none());
        }
        object
    }

    pub(super) fn to_words(&self) -> String {
        let words = match &self.verdict {
            Verdict::Solved(replay) => return self.solved_in(Score::of(replay.game())),
            Verdict::Unsolvable => "unsolvable",
            Verdict::GaveUp(Limit::Time) if self.is_interrupted => "gave up when interrupted",
            Verdict::GaveUp(Limit::Time) => "gave up at the time limit, which --time-limit raises",
            Verdict::GaveUp(Limit::Memory) => {
                "gave up at the memory limit, which --memory-limit raises"
            }
            Verdict::GaveUp(_) => "gave up, as it passes the solver's limit on size",
        };
        words.to_owned()
    }

    fn solved_in(&self, score: Score) -> String {
        let proof =
            self.proven_fewest.map(|metric| format!("; proven the fewest {}", name(metric)));
        let proof = proof.unwrap_or_default();
        let Some(Optimization { original, limit }) = &self.optimization else {
            return format!("solved in {score}{proof}");
        };
        let change =
            if score == *original { "as before".to_owned() } else { format!("was {original}") };
        let ending = match limit {
            None => return format!("solved in {score}; {change}; proven the best"),
            Some(Limit::Time) if self.is_interrupted => "; interrupted",
            Some(Limit::Time) => "",
            Some(Limit::Memory) => "; stopped at the memory limit, which --memory-limit raises",
            Some(Limit::Pushers) => "; with several pushers only walks are shortened",
            Some(_) => "; at this size only walks are shortened",
        };
        format!("solved in {score}; {change}{proof}{ending}")
    }
}

fn name(metric: Metric) -> &'static str {
    match metric {
        Metric::Moves => "moves",
        _ => "pushes",
    }
}
