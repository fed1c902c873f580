//! XSB and SOK files: boards, with titles, notes and solutions in the gaps between them.

use std::ops::Range;

use itertools::Itertools;
use puzzle_parse::{Result, Text, within_limit};

use super::{
    Integers, gather,
    lines::{self, Kind, property},
    rows, tidy,
};
use crate::{
    Level,
    level::{Collection, Entry, Written},
};

const MAX_LINES: usize = 3_000_000;

struct File<'a> {
    lines: Vec<&'a str>,
    kinds: Vec<Kind>,
    /// The lines of the file above the text.
    margin: usize,
    /// Whether this file puts `; 1` after its boards, and `Title:` before them.
    numbers_follow: bool,
    titles_lead: bool,
}

pub(super) fn collection(text: Text, integers: Option<Integers>) -> Result<Collection> {
    within_limit("lines in a level file", text.lines().count() as u128, MAX_LINES)?;
    let lines = text.lines().collect_vec();
    let (kinds, margin) = (lines::kinds(&lines), text.place(text.first_line()).line - 1);
    let mut file = File { lines, kinds, margin, numbers_follow: false, titles_lead: false };
    let boards = file
        .runs(0..file.lines.len())
        .filter(|run| file.kinds[run.start] == Kind::Row)
        .collect_vec();
    let (Some(first), Some(last)) = (boards.first(), boards.last()) else {
        return Ok(Collection::default());
    };

    let (head, tail) = (&file.lines[..first.start], &file.lines[last.end..]);
    let has_title = |lines: &[&str]| lines.iter().any(|line| property(line, "title").is_some());
    let has_number = |lines: &[&str]| lines.iter().any(|line| is_number(line));
    (file.numbers_follow, file.titles_lead) =
        (has_number(tail) && !has_number(head), has_title(head) && !has_title(tail));

    // Where each level's own lines start, and then the end of the file.
    let gaps = [0].into_iter().chain(boards.iter().map(|board| board.end)).zip(&boards);
    let starts = gaps
        .map(|(start, board)| file.lead(start..board.start))
        .chain([file.lines.len()])
        .collect_vec();
    let levels = boards.iter().zip(starts.windows(2)).map(|(board, own)| {
        let mut level = Level::new(rows::board(text, &file.lines[board.clone()], integers)?);
        file.describe(&mut level, own[0]..board.start, board.end..own[1]);
        Ok(level)
    });
    let header =
        file.lines[..starts[0]].iter().filter(|line| !line.is_empty()).map(|line| tidy(line));
    Ok(Collection { header: header.collect(), levels: gather(levels)? })
}

impl File<'_> {
    /// The stretches of lines of one kind.
    fn runs(&self, lines: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        self.kinds[lines.clone()].chunk_by(|a, b| a == b).scan(lines.start, |start, run| {
            *start += run.len();
            Some(*start - run.len()..*start)
        })
    }

    /// Where, in the `gap` above a board, the lines that introduce that board begin.
    fn lead(&self, gap: Range<usize>) -> usize {
        let Some(last) =
            self.runs(gap.clone()).filter(|run| self.kinds[run.start] != Kind::Blank).last()
        else {
            return gap.end;
        };
        let (lines, kind) = (&self.lines[last.clone()], self.kinds[last.start]);
        let is_apart = last.start == 0 || self.kinds[last.start - 1] == Kind::Blank;
        let is_attached = last.end == gap.end;
        let leads = match (kind, lines) {
            // No solution ends in a walk after a push, so this is a word such as `Dull`.
            (Kind::Moves, [word]) => {
                is_apart
                    && word.len() > 1
                    && word.starts_with(char::is_uppercase)
                    && word.chars().skip(1).all(char::is_lowercase)
            }
            (Kind::Moves | Kind::Quoted, _) => false,
            _ if self.numbers_follow && lines.iter().any(|line| line.starts_with(';')) => false,
            _ if lines.iter().any(|line| property(line, "title").is_some()) => {
                is_apart && self.titles_lead
            }
            (_, [line]) if line.starts_with(';') => is_apart || is_attached,
            (_, [line]) => {
                !is_property(line) && (is_apart || is_attached || last.start == gap.start)
            }
            _ => is_apart && (is_number(lines[0]) || is_attached && gap.start > 0),
        };
        let final_line = self.lines[last.end - 1];
        match leads {
            true => last.start,
            false
                if kind == Kind::Note
                    && !self.numbers_follow
                    && (is_number(final_line) || is_attached && !is_property(final_line)) =>
            {
                last.end - 1
            }
            false => gap.end,
        }
    }

    /// Gives `level` what the lines `above` and `below` its board say.
    fn describe(&self, level: &mut Level, above: Range<usize>, below: Range<usize>) {
        let mut notes =
            self.lines[above].iter().copied().filter(|line| !line.is_empty()).collect_vec();
        let introduced = notes.len();
        let first_moves =
            below.clone().find(|&line| self.kinds[line] == Kind::Moves).unwrap_or(below.end);
        notes.extend(self.lines[below.start..first_moves].iter().filter(|line| !line.is_empty()));

        let mut take = |key| {
            let (index, value) = notes
                .iter()
                .enumerate()
                .find_map(|(index, line)| Some((index, property(line, key)?)))?;
            notes[index] = "";
            Some(tidy(value)).filter(|value| !value.is_empty())
        };
        (level.title, level.author) = (take("title"), take("author"));
        if level.title.is_none() {
            let heading = match notes[..introduced] {
                [number, name]
                    if is_number(number) && !name.starts_with(';') && !is_property(name) =>
                {
                    Some(0..2)
                }
                [number, ..] if is_number(number) => Some(0..1),
                [.., last] if !is_property(last) => Some(introduced - 1..introduced),
                _ => notes.iter().position(|line| is_number(line)).map(|index| index..index + 1),
            };
            let words = heading.map(|heading| {
                notes.drain(heading).map(|line| line.trim_start_matches([';', ' '])).join(" ")
            });
            level.title = words.map(|words| tidy(&words)).filter(|title| !title.is_empty());
        }

        level.appendix.extend(
            notes.into_iter().filter(|line| !line.is_empty()).map(|line| Entry::Note(tidy(line))),
        );
        for run in self.runs(first_moves..below.end) {
            let lines = self.lines[run.clone()].iter().filter(|line| !line.is_empty());
            match self.kinds[run.start] {
                Kind::Moves => level.appendix.extend(self.solutions(run).map(Entry::Solution)),
                _ => level.appendix.extend(lines.map(|line| Entry::Note(tidy(line)))),
            }
        }
    }

    /// A run of moves is one solution, unless its lines start anew with `Solution:`.
    fn solutions(&self, run: Range<usize>) -> impl Iterator<Item = Written> {
        let solutions = self.lines[run.clone()].chunk_by(|_, next| !next.contains(':'));
        solutions.scan(self.margin + run.start, |line, lines| {
            // The label is blanked, so that columns stay true.
            let label = lines[0].find(':').map_or(0, |colon| colon + 1);
            let text = " ".repeat(label) + &lines.join("\n")[label..];
            *line += lines.len();
            Some(Written { text, lines_above: *line - lines.len() })
        })
    }
}

/// `; 12`, perhaps with a name after it.
fn is_number(line: &str) -> bool {
    let word = line.strip_prefix(';').and_then(|rest| rest.split_whitespace().next());
    word.is_some_and(|word| word.bytes().all(|byte| byte.is_ascii_digit()))
}

/// A line that cannot be a title: `Key: value`, or a comment that is not meant to be shown.
fn is_property(line: &str) -> bool {
    let is_key = |key: &str| {
        !key.contains(|c: char| c.is_ascii_digit()) && !key.eq_ignore_ascii_case("level")
    };
    line.starts_with('%')
        || !line.starts_with(';') && line.split_once(':').is_some_and(|(key, _)| is_key(key))
}
