//! The tasks of the four grid puzzles.

use puzzle_core::{Answers, Cases, Guess, Part, Parts, Progress, Puzzle};
use puzzle_draw::{Medium, Request, Show};
use puzzle_parse::{Error, Result, Text};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{host, problem::Reply};

const PUZZLES: &[Entry] = &[
    entry::<day15_chiton::Chiton>("Chiton"),
    entry::<day15_warehouse::WarehouseWoes>("Warehouse"),
    entry::<day20_jigsaw::JurassicJigsaw>("Jigsaw"),
    entry::<day22_slabs::Slabs>("Slabs"),
];

/// A grid puzzle, with its types erased.
struct Entry {
    name: &'static str,
    title: &'static str,
    date: (u16, u8),
    sample: &'static str,
    validate: fn(&str) -> Result<()>,
    answers: fn(&Input) -> Result<Value>,
    working: fn(&Input) -> Result<Value>,
    picture: fn(&Input) -> Result<Value>,
    judge: fn(&Attempt) -> Result<Value>,
}

const fn entry<P: Cases + Show>(title: &'static str) -> Entry {
    Entry {
        name: P::NAME,
        title,
        date: P::DATE,
        sample: P::SAMPLE,
        validate: |text| P::parse(text.as_bytes()).map(drop),
        answers: answers::<P>,
        working: working::<P>,
        picture: picture::<P>,
        judge: judge::<P>,
    }
}

pub(crate) fn list() -> Value {
    let describe = |&Entry { name, title, date: (year, day), sample, .. }| json!({ "name": name, "title": title, "year": year, "day": day, "sample": sample });
    PUZZLES.iter().map(describe).collect()
}

/// A text that may be any puzzle's input.
#[derive(Deserialize)]
pub(crate) struct Unknown {
    text: String,
}

impl Unknown {
    /// The name of its puzzle, which may be Sokoban. A text with a fault in it belongs to the
    /// puzzle that reads furthest, so that the fault can be shown.
    pub(crate) fn recognise(&self) -> Reply {
        let text = Text::new(&self.text)?;
        if let Some(name) = text.likely_puzzle() {
            return Ok(json!(name));
        }
        let start = text.place(text.first_line().trim_start());
        let mut furthest = (start.line, start.column);
        let mut best = None;
        for puzzle in PUZZLES {
            let Err(error) = (puzzle.validate)(&self.text) else { return Ok(json!(puzzle.name)) };
            if let Some(reached) = error.line().zip(error.column())
                && reached > furthest
            {
                furthest = reached;
                best = Some(puzzle.name);
            }
        }
        let unknown = || {
            let error = text.error(text.first_line(), "this is not how any of the puzzles starts");
            text.diagnose(error.with_hint("a sample shows what each one looks like"), "")
        };
        Ok(json!(best.ok_or_else(unknown)?))
    }
}

#[derive(Deserialize)]
pub(crate) struct Input {
    puzzle: String,
    text: String,
    /// 1 or 2. Without one, both parts are meant.
    part: Option<u8>,
}

impl Input {
    pub(crate) fn answers(&self) -> Reply {
        Ok((self.entry()?.answers)(self)?)
    }

    pub(crate) fn working(&self) -> Reply {
        Ok((self.entry()?.working)(self)?)
    }

    pub(crate) fn picture(&self) -> Reply {
        Ok((self.entry()?.picture)(self)?)
    }

    fn entry(&self) -> Result<&'static Entry> {
        let entry = PUZZLES.iter().find(|puzzle| puzzle.name == self.puzzle);
        entry.ok_or_else(|| Error::argument("no puzzle has that name"))
    }

    fn parts(&self) -> Parts {
        Parts(self.part.map(|number| if number == 1 { Part::One } else { Part::Two }))
    }
}

/// A user's own answer to one part.
#[derive(Deserialize)]
pub(crate) struct Attempt {
    input: Input,
    answer: String,
}

impl Attempt {
    pub(crate) fn judge(&self) -> Reply {
        Ok((self.input.entry()?.judge)(self)?)
    }
}

fn progress() -> Progress {
    Progress::with_listener(host::report_fraction)
}

fn solve<P: Puzzle>(model: &P::Model) -> Result<Answers> {
    P::solve(model, &P::Rules::default(), Parts::BOTH, &progress())
}

/// The answers are strings, since JSON numbers lose digits past 2^53.
fn answers<P: Puzzle>(input: &Input) -> Result<Value> {
    let answers = solve::<P>(&P::parse(input.text.as_bytes())?)?;
    let parts = [Part::One, Part::Two].map(|part| answers.text(part));
    Ok(json!({ "parts": parts, "notes": answers.notes, "warnings": answers.warnings }))
}

fn working<P: Cases>(input: &Input) -> Result<Value> {
    let model = P::parse(input.text.as_bytes())?;
    let rules = P::Rules::default();
    let working = P::explain(&model, &rules, input.parts(), &P::Focus::default(), &progress())?;
    Ok(json!(working.to_string()))
}

fn picture<P: Show>(input: &Input) -> Result<Value> {
    let model = P::parse(input.text.as_bytes())?;
    let rules = P::Rules::default();
    let medium = Medium { is_text: false, has_steps: true };
    let request = Request { parts: input.parts(), view: P::View::default(), medium };
    let mut scene = P::scene(&model, &rules, request, &progress())?;
    // The finished picture is the one that goes with the answers.
    scene.opening = scene.steps;
    Ok(json!(puzzle_draw::packed_recording(&mut scene)))
}

fn judge<P: Cases>(Attempt { input, answer }: &Attempt) -> Result<Value> {
    let guess: Guess = answer.parse().map_err(Error::argument)?;
    let part = input.parts().0.unwrap_or(Part::One);
    let model = P::parse(input.text.as_bytes())?;
    let ours = solve::<P>(&model)?;
    let mut judgement = guess
        .judge::<P>(&model, input.text.len(), &ours, part)
        .ok_or_else(|| Error::argument(format!("part {part} does not apply to this input")))?;
    // A warning may quote answers, so only the fact of it is passed on.
    if !judgement.is_right && !ours.warnings.is_empty() {
        judgement.sentences.push("This input may have more than one right answer.".to_owned());
    }
    Ok(json!({
        "isRight": judgement.is_right,
        "sentences": judgement.sentences,
        "note": judgement.note,
    }))
}
