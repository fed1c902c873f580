//! The arguments that `verify` and `explain` share, and whether they name a file of answers.

use std::path::PathBuf;

use puzzle_cli::{Failure, Input, Status};
use sokoban_rules::Rules;

use super::{Grader, report::RowWriter};
use crate::cli::{
    answers::Answers,
    source::{LevelSource, Levels, SolutionSource},
};

#[derive(clap::Args)]
pub(in crate::cli) struct GradingOptions {
    #[command(flatten)]
    pub(in crate::cli) levels: LevelSource,
    #[command(flatten)]
    pub(in crate::cli) solutions: SolutionSource,
    /// Let a blocked step do nothing, and stop at the win, as learning environments do
    #[arg(long)]
    lenient: bool,
    /// Play no more than this many steps of a solution, blocked ones included
    #[arg(long, value_name = "N")]
    max_steps: Option<usize>,
    /// Print one JSON object a line
    #[arg(long)]
    pub(in crate::cli) json: bool,
}

impl GradingOptions {
    pub(in crate::cli) fn rules(&self) -> Rules {
        Rules { is_lenient: self.lenient, max_steps: self.max_steps }
    }

    pub(in crate::cli) fn grader<'a>(&'a self, writer: &'a dyn RowWriter) -> Grader<'a> {
        let notation = self.solutions.notation();
        Grader { source: &self.levels, notation, rules: self.rules(), json: self.json, writer }
    }

    /// Writes a row with `writer` for each answer, if a file of answers is named.
    ///
    /// If none is, `otherwise` gets the levels, and the solution file if there is one.
    pub(in crate::cli) fn grade_answers(
        &self,
        writer: &dyn RowWriter,
        otherwise: impl FnOnce(&Levels, Option<&Input>) -> Result<Status, Failure>,
    ) -> Result<Status, Failure> {
        let grader = self.grader(writer);
        let stream = |path: &Option<PathBuf>| Answers::stream(path.as_ref()?, self.levels.encoding);
        if !self.solutions.is_given()
            && let Some(answers) = stream(&self.levels.file)
        {
            if self.levels.picks_levels() {
                return Err(Failure::new(
                    "--level and --title need a level file, and this is a file of answers",
                ));
            }
            return grader.grade_by_line(None, answers);
        }

        let levels = self.levels.open()?.keeping(|level| writer.check(level))?;
        if self.solutions.solution.as_deref() == Some("-".as_ref())
            && let Some(answers) = stream(&self.solutions.solution)
        {
            return grader.grade_by_line(Some(&levels), answers);
        }
        let input = self.solutions.input(&levels)?;
        if let Some(input) = &input {
            if let Some(answers) = Answers::within(input, levels.encoding)? {
                return grader.grade_by_level(&levels, answers);
            } else if input.name.ends_with(".jsonl") {
                // A run that failed leaves a file that is empty, or has no good line.
                let answers = Answers::new(&input.name, &input.bytes[..], levels.encoding);
                return grader.grade_by_level(&levels, answers);
            }
        }
        otherwise(&levels, input.as_ref())
    }
}
