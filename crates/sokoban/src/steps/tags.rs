//! Finds the answer in a language model's reply: `<think>…</think><answer>up, left</answer>`.

use puzzle_parse::{Result, Text};

const OPENING: &str = "<answer>";
const CLOSING: &str = "</answer>";

/// What the last pair of tags holds, if `text` has any. Earlier pairs are drafts, or quote the
/// prompt.
pub(super) fn answer(text: Text<'_>) -> Result<Option<&str>> {
    let source = text.as_str();
    // Only ASCII letters change, so every position stays the same.
    let lower_case = source.to_ascii_lowercase();
    let Some(opening) = lower_case.rfind(OPENING) else {
        return Ok(None);
    };
    let start = opening + OPENING.len();
    let Some(length) = lower_case[start..].find(CLOSING) else {
        let error = text.error(&source[opening..start], "this `<answer>` is never closed");
        return Err(error.with_hint("the reply may be cut short"));
    };
    let answer = source[start..start + length].trim();
    // `Text` peels off a code fence.
    Ok(Some(Text::new(answer).map_or(answer, Text::as_str)))
}
