//! Tells what each line of an XSB or SOK file is, which the format leaves to be guessed.

use itertools::Itertools;

use crate::board::{Square, meaning};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Blank,
    Row,
    Moves,
    Note,
    /// A note between `Comment:` and `Comment-End:`, whatever it looks like.
    Quoted,
}

pub(super) fn kinds(lines: &[&str]) -> Vec<Kind> {
    let mut kinds = lines.iter().map(|line| kind(line)).collect_vec();
    quote_comment_blocks(lines, &mut kinds);
    let mut start = 0;
    while start < lines.len() {
        let is_joinable = |&index: &usize| {
            kinds[index] == Kind::Row || kinds[index] == Kind::Note && could_be_row(lines[index])
        };
        let end = start + (start..lines.len()).take_while(is_joinable).count();
        join_rows(&lines[start..end], &mut kinds[start..end], end == lines.len());
        start = end + 1;
    }
    for index in (0..lines.len()).rev() {
        // A count may be cut from its step by a line break. Otherwise this is a name, like `L1`.
        let is_last = kinds.get(index + 1) != Some(&Kind::Moves);
        if kinds[index] == Kind::Moves
            && is_last
            && lines[index].ends_with(|c: char| c.is_ascii_digit())
        {
            kinds[index] = Kind::Note;
        }
    }
    kinds
}

/// Whether `line` would be read as a note and nothing more, wherever it stood.
#[cfg(feature = "cli")]
pub(crate) fn is_plain_note(line: &str) -> bool {
    kind(line) == Kind::Note && !could_be_row(line) && !line.starts_with(['<', '`', '~'])
}

/// The value of `line` if it is `key: value`, in any letter case.
pub(super) fn property<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let (name, value) = line.split_once(':')?;
    name.trim().eq_ignore_ascii_case(key).then(|| value.trim())
}

fn kind(line: &str) -> Kind {
    let moves = property(line, "solution").unwrap_or(line);
    let alphabet = if moves.contains(|c: char| c.is_ascii_digit()) {
        "lurdLURD()[]{}* \tbmM,"
    } else {
        "lurdLURD()[]{}* \t"
    };
    if line.is_empty() {
        Kind::Blank
    } else if line.contains(['#', 'W'])
        && line.chars().all(is_board_symbol)
        && !line.ends_with(|c: char| c.is_ascii_digit())
    {
        Kind::Row
    } else if moves.contains(char::is_alphabetic)
        && moves.chars().all(|c| c.is_ascii_digit() || alphabet.contains(c))
    {
        Kind::Moves
    } else {
        Kind::Note
    }
}

fn is_board_symbol(symbol: char) -> bool {
    meaning(symbol).is_some() || matches!(symbol, '0'..='9' | '(' | ')' | '|')
}

/// Decoration without a wall, or a row with a slip in it, which must be an error and not a note.
fn could_be_row(line: &str) -> bool {
    let is_decoration =
        line.chars().all(|symbol| meaning(symbol).is_some() && !symbol.is_alphabetic());
    let has_word =
        line.chars().tuple_windows().any(|(a, b, c)| [a, b, c].iter().all(|c| c.is_alphabetic()));
    let walls =
        line.trim_matches(|c: char| c.is_whitespace() || c.is_ascii_digit() || "-_".contains(c));
    is_decoration
        || !has_word
            && (walls.starts_with('#') && walls.len() > 2 && walls[1..].contains('#')
                || line.contains("#|"))
}

/// Settles a run of lines that are rows or could be.
fn join_rows(lines: &[&str], kinds: &mut [Kind], ends_file: bool) {
    let is_walled = |line: &&str| line.contains(['#', 'W']);
    let is_all =
        |line: &str, square| line.chars().all(|symbol| meaning(symbol) == Some((square, None)));
    let (Some(first), Some(last)) =
        (lines.iter().position(is_walled), lines.iter().rposition(is_walled))
    else {
        return;
    };
    let is_board = lines[first].contains("#|") || last > first && kinds.contains(&Kind::Row);
    // One line of walls is a banner, unless the file was cut short there.
    if !is_board
        && (kinds[first] != Kind::Row || !ends_file && !lines[first].contains(['@', '$', '|']))
    {
        return kinds.fill(Kind::Note);
    }
    let squares = |line: &&str| line.chars().filter(|symbol| !symbol.is_ascii_digit()).count();
    // Dashes by a board are a rule drawn under its title, unless they are just as wide.
    let width = lines[first..=last].iter().map(squares).max().unwrap_or(0);
    let belongs =
        |line: &&&str| line.len() == width || line.len() < width && !is_all(line, Square::Floor);
    let top = first - lines[..first].iter().rev().take_while(belongs).count();
    let bottom = last + lines[last + 1..].iter().take_while(belongs).count();
    kinds[top..=bottom].fill(Kind::Row);
}

/// A `Comment:` that is never closed quotes nothing.
fn quote_comment_blocks(lines: &[&str], kinds: &mut [Kind]) {
    let mut opening = None;
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| line.contains(':')) {
        if property(line, "comment") == Some("") {
            opening = Some(index);
        } else if property(line, "title").is_some() {
            opening = None;
        } else if property(line, "comment-end").or(property(line, "comment_end")).is_some()
            && let Some(start) = opening.take()
        {
            kinds[start..=index].fill(Kind::Quoted);
        }
    }
}
