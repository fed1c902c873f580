//! Decides which of the lines above a board introduce it, and which of those is its title.
//!
//! The SOK specification has two rules:
//!
//! 1. **Title line.** The last text line before a board is its title, if a blank line comes before
//!    it or it is the only text there. All other text belongs to what came earlier.
//! 2. **Title property.** `Title: Name` among a level's notes also names it. It wins here.
//!
//! XSB files are older than the specification, and have three conventions of their own:
//!
//! 3. **Comment heading.** A paragraph of comments, such as `; 12` and a name, opens a level.
//! 4. **Numbers below.** In a file that ends with `; 12`, such a line names the board above it.
//! 5. **Properties above.** In a file that has `Title:` before its first board and not after its
//!    last, the paragraph with `Title:` belongs to the board below it.

use std::ops::Range;

use super::lines::{
    END_OF_NOTES, Kind, Line, is_comment, is_level_number, is_property, is_remark, property,
};

/// On which side of its boards a file puts what names them.
#[derive(Clone, Copy)]
pub(super) struct Conventions {
    pub(super) numbers_below: bool,
    properties_above: bool,
}

impl Conventions {
    /// `head` is what comes before the first board, and `tail` what comes after the last.
    pub(super) fn of(head: &[Line], tail: &[Line]) -> Self {
        let opening = &head[last_paragraph(head)];
        let is_closed = opening.last().is_some_and(|line| line.text == END_OF_NOTES);
        let has_number = |lines: &[Line]| lines.iter().any(|line| is_level_number(line.text));
        let is_titled_below = has_title_property(tail);
        Self {
            numbers_below: has_number(tail) && !has_number(opening) && !is_titled_below,
            properties_above: has_title_property(opening) && !is_closed && !is_titled_below,
        }
    }
}

/// The lines that introduce a board, as positions in the gap above it.
pub(super) struct Heading {
    /// The heading runs from here to the board.
    pub(super) start: usize,
    /// The lines that make up the title. There may be none.
    pub(super) title: Range<usize>,
}

impl Heading {
    fn untitled(start: usize) -> Self {
        Self { start, title: start..start }
    }

    fn of_title_line(line: usize) -> Self {
        Self { start: line, title: line..line + 1 }
    }
}

/// The heading among `lines`, which are all those between a board and the one before.
pub(super) fn heading(lines: &[Line], is_first: bool, conventions: Conventions) -> Heading {
    let gap = Gap { lines, paragraph: last_paragraph(lines), is_first, conventions };
    gap.properties_above()
        .or_else(|| gap.comment_heading())
        .or_else(|| gap.title_line())
        .unwrap_or(Heading::untitled(lines.len()))
}

/// Whether `line` is a title if it stands in a title's place.
pub(crate) fn can_be_title(line: &str) -> bool {
    !is_remark(line) && !is_property(line) && !is_separator(line)
}

struct Gap<'a> {
    lines: &'a [Line<'a>],
    /// The last run of lines that are not blank.
    paragraph: Range<usize>,
    /// Whether the gap starts the file.
    is_first: bool,
    conventions: Conventions,
}

impl Gap<'_> {
    /// Rule 1.
    fn title_line(&self) -> Option<Heading> {
        let is_text = |line: &Line| line.kind != Kind::Blank && !is_separator(line.text);
        let index = self.lines.iter().rposition(is_text)?;
        let line = self.lines[index];
        let above = self.lines[..index].last();
        let is_apart = above.is_some_and(|above| !is_text(above) || is_remark(above.text));
        let touches_board = index + 1 == self.lines.len();

        let is_title = match line.kind {
            Kind::Moves => {
                is_word(line.text) && above.is_some_and(|above| above.kind == Kind::Blank)
            }
            Kind::Note if !can_be_title(line.text) => false,
            Kind::Note if is_comment(line.text) && self.conventions.numbers_below => false,
            Kind::Note if is_apart || self.is_first && above.is_none() => true,
            Kind::Note if is_comment(line.text) => touches_board || is_level_number(line.text),
            Kind::Note if above.is_some_and(|above| is_comment(above.text)) => touches_board,
            // `Rating: 5` right under a board or its moves is a property of those.
            Kind::Note => {
                let is_only_text = above.is_none_or(|above| above.kind == Kind::Moves);
                is_only_text && (touches_board || !line.text.contains(':'))
            }
            _ => false,
        };
        is_title.then(|| Heading::of_title_line(index))
    }

    /// Rule 3.
    fn comment_heading(&self) -> Option<Heading> {
        let Range { start, end } = self.paragraph;
        let paragraph = self.free_paragraph()?;
        if self.conventions.numbers_below || has_title_property(paragraph) {
            return None;
        }
        if is_level_number(paragraph[0].text) {
            let has_name =
                matches!(paragraph, [_, name] if can_be_title(name.text) && !is_comment(name.text));
            let title_end = if has_name { end } else { start + 1 };
            return Some(Heading { start, title: start..title_end });
        }
        // Without a number, comments that start the file are its header.
        let touches_board = end == self.lines.len();
        if start == 0 || !touches_board || !paragraph.iter().any(|line| is_comment(line.text)) {
            return None;
        }
        let title = self.paragraph.clone().rfind(|&index| can_be_title(self.lines[index].text));
        Some(
            title.map_or(Heading::untitled(start), |line| Heading { start, title: line..line + 1 }),
        )
    }

    /// Rule 5.
    fn properties_above(&self) -> Option<Heading> {
        let applies =
            self.conventions.properties_above && has_title_property(self.free_paragraph()?);
        applies.then(|| Heading::untitled(self.paragraph.start))
    }

    /// The last paragraph, if it is all notes, and nothing ties it to what came before.
    fn free_paragraph(&self) -> Option<&[Line<'_>]> {
        let paragraph = &self.lines[self.paragraph.clone()];
        let is_free = (self.is_first || self.paragraph.start > 0)
            && paragraph.last()?.text != END_OF_NOTES
            && paragraph.iter().all(|line| line.kind != Kind::Moves);
        is_free.then_some(paragraph)
    }
}

fn last_paragraph(lines: &[Line]) -> Range<usize> {
    let end = lines.iter().rposition(|line| line.kind != Kind::Blank).map_or(0, |last| last + 1);
    let blank = lines[..end].iter().rposition(|line| line.kind == Kind::Blank);
    blank.map_or(0, |blank| blank + 1)..end
}

fn has_title_property(lines: &[Line]) -> bool {
    lines.iter().any(|line| property(line.text, "title").is_some())
}

/// A line such as `~` or `-----`, which divides text as a blank line does.
fn is_separator(line: &str) -> bool {
    line.chars().all(|symbol| "~-=_#; \t".contains(symbol))
}

/// Letters such as `Dull` are a word: no solution is one push and then only walking.
fn is_word(line: &str) -> bool {
    line.len() > 1
        && line.starts_with(char::is_uppercase)
        && line.chars().skip(1).all(char::is_lowercase)
}
