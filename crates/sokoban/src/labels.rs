//! The words that say what a run of moves is: `Solution`, `SaveGame` or `Snapshot`.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Label {
    Solution,
    SavedGame,
}

const NAMES: [(&str, Label); 6] = [
    ("solution", Label::Solution),
    ("best solution", Label::Solution),
    ("savegame", Label::SavedGame),
    ("save game", Label::SavedGame),
    ("saved game", Label::SavedGame),
    ("snapshot", Label::SavedGame),
];

/// The label that `line` starts with, and the rest of the line.
fn leading(line: &str) -> Option<(Label, &str)> {
    let line = line.trim_start();
    NAMES.into_iter().find_map(|(name, label)| {
        let (start, rest) = line.split_at_checked(name.len())?;
        if start.eq_ignore_ascii_case(name) { Some((label, rest)) } else { None }
    })
}

/// What a title such as `Solution/Moves 2/2` says of the moves under it.
pub(crate) fn of_title(line: &str) -> Option<Label> {
    leading(line).map(|(label, _)| label)
}

/// Splits a line such as `Solution: rR` into its label, if it has one, and the rest.
pub(crate) fn split(line: &str) -> (Option<Label>, &str) {
    if let Some((label, rest)) = leading(line)
        && let Some(moves) = rest.trim_start_matches([' ', '\t']).strip_prefix(':')
    {
        return (Some(label), moves);
    }
    (None, line)
}

/// A solution without the label or title that it may have been copied with.
pub(crate) fn skip(solution: &str) -> &str {
    if let (Some(_), moves) = split(solution) {
        return moves;
    }
    let Some((first_line, rest)) = solution.split_once('\n') else {
        return solution;
    };
    // Moves on the title's own line must not be skipped with it.
    let is_moves = |word: &str| word.chars().all(|letter| "lurdLURD".contains(letter));
    let is_title = of_title(first_line).is_some() && !first_line.split_whitespace().any(is_moves);
    if is_title { rest } else { solution }
}
