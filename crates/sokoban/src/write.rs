//! Writes levels in each format.

use itertools::Itertools;
use puzzle_parse::{Error, Result};

use crate::{Level, board::Board, level::Entry, read::is_plain_note};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Sok,
    Rle,
    Slc,
    Numbered,
    Quoted,
}

impl Format {
    /// Refuses a board that would not be read back the same.
    pub(crate) fn admit(self, board: &Board) -> Result<()> {
        if !board.needs_numbers() || matches!(self, Self::Numbered | Self::Quoted) {
            return Ok(());
        }
        let what = if board.pushers.len() > 1 {
            "several pushers"
        } else {
            "its own numbers for the boxes"
        };
        Err(Error::new(format!("it has {what}, which this format cannot hold"))
            .with_hint("`--to numbered` and `--to quoted` can"))
    }

    /// What the format has no room for.
    pub(crate) fn drops(self, header: &[String], levels: &[&Level]) -> Vec<&'static str> {
        let any = |has: fn(&Level) -> bool| levels.iter().any(|level| has(level));
        let (is_bare, has_appendix) =
            (self == Self::Quoted, !matches!(self, Self::Slc | Self::Quoted));
        let has_notes = any(|level| level.solutions().count() < level.appendix.len());
        let dropped = [
            ("titles", is_bare && any(|level| level.title.is_some())),
            ("authors", is_bare && any(|level| level.author.is_some())),
            ("comments", !has_appendix && has_notes || is_bare && !header.is_empty()),
            ("solutions", !has_appendix && any(|level| level.solutions().next().is_some())),
        ];
        dropped.into_iter().filter(|&(_, is_dropped)| is_dropped).map(|(name, _)| name).collect()
    }

    pub(crate) fn write(self, header: &[String], levels: &[&Level]) -> String {
        match self {
            Self::Slc => slc(header, levels),
            Self::Quoted => levels.iter().map(|level| quoted(&level.board)).join("\n"),
            _ => {
                // The bare `::` keeps the header's last line from being read as a title.
                let header = (!header.is_empty())
                    .then(|| header.iter().map(|line| note(line)).join("") + "::\n");
                let header = header.map(|header| header.replace("::\n::\n", "::\n"));
                header.into_iter().chain(levels.iter().map(|level| self.sok(level))).join("\n")
            }
        }
    }

    fn sok(self, level: &Level) -> String {
        let rows = rows(&level.board, self == Self::Numbered);
        let mut text = match self {
            Self::Rle => rows.iter().map(|row| run_length(row)).join("|"),
            _ => rows.join("\n"),
        } + "\n";
        text.extend(level.title.iter().map(|title| format!("Title: {title}\n")));
        text.extend(level.author.iter().map(|author| format!("Author: {author}\n")));
        for (index, entry) in level.appendix.iter().enumerate() {
            match (entry, index.checked_sub(1).map(|before| &level.appendix[before])) {
                (Entry::Note(line), _) => text += &note(line),
                (Entry::Solution(solution), Some(Entry::Note(_))) => {
                    text += &format!("{}\n", solution.text.trim());
                }
                (Entry::Solution(solution), _) => {
                    text += &format!("Solution: {}\n", solution.text.trim());
                }
            }
        }
        text
    }
}

/// A line that will be read back as a note.
fn note(line: &str) -> String {
    format!("{}{line}\n", if is_plain_note(line) { "" } else { "% " })
}

/// The rows without trailing spaces. Dashes keep any empty row, and the board's width.
fn rows(board: &Board, numbered: bool) -> Vec<String> {
    let rows = board.rows(&board.pushers, &board.boxes, numbered);
    let mut needs_width = rows.iter().all(|row| row.ends_with(' '));
    let trimmed = |row: &String| match row.trim_end() {
        "" => row.replace(' ', "-"),
        short if short.contains('#') && std::mem::take(&mut needs_width) => {
            format!("{short:-<0$}", row.len())
        }
        short => short.to_owned(),
    };
    rows.iter().map(trimmed).collect()
}

fn run_length(row: &str) -> String {
    let runs =
        row.chars().map(|symbol| if symbol == ' ' { '-' } else { symbol }).dedup_with_count();
    runs.map(|(count, symbol)| if count > 1 { format!("{count}{symbol}") } else { symbol.into() })
        .collect()
}

fn quoted(board: &Board) -> String {
    let rows = board.rows(&board.pushers, &board.boxes, board.needs_numbers());
    let rows = rows.iter().map(|row| format!("\"{row}\"\n")).join("");
    format!("{}, {},\n{rows}", board.squares.height(), board.squares.width)
}

fn slc(header: &[String], levels: &[&Level]) -> String {
    let mut description = header.iter().collect_vec();
    let mut take = |key: &str| {
        let index = description.iter().position(|line| line.starts_with(key))?;
        Some(description.remove(index)[key.len()..].trim())
    };
    let (title, author) = (take("Collection:").unwrap_or_default(), take("Author:"));
    let copyright = |author: Option<&str>| {
        author.map(|name| format!(" Copyright=\"{}\"", escaped(name))).unwrap_or_default()
    };

    let mut lines = vec![
        r#"<?xml version="1.0" encoding="UTF-8"?>"#.to_owned(),
        "<SokobanLevels>".to_owned(),
        format!("  <Title>{}</Title>", escaped(title)),
        format!("  <Description>{}</Description>", escaped(&description.iter().join("\n"))),
        format!("  <LevelCollection{}>", copyright(author)),
    ];
    for (level, number) in levels.iter().zip(1..) {
        let id = level.title.as_deref().map_or_else(|| format!("{number}"), escaped);
        let (width, height, copyright) = (
            level.board.squares.width,
            level.board.squares.height(),
            copyright(level.author.as_deref()),
        );
        lines
            .push(format!(r#"    <Level Id="{id}" Width="{width}" Height="{height}"{copyright}>"#));
        lines.extend(rows(&level.board, false).iter().map(|row| format!("      <L>{row}</L>")));
        lines.push("    </Level>".to_owned());
    }
    lines.join("\n") + "\n  </LevelCollection>\n</SokobanLevels>\n"
}

/// Control characters are gone already, but XML forbids two more.
fn escaped(text: &str) -> String {
    let entities = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;")];
    let text = text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    entities.iter().fold(text, |text, (symbol, entity)| text.replace(symbol, entity))
}
