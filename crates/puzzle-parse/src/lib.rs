//! Reads puzzle input as people save it, with errors that know their place.
//!
//! Every puzzle library returns this crate's [`Error`]. The rest is the puzzles' own plumbing:
//! bytes are decoded, the wrapping that editors and chat windows add is peeled off, and a grammar
//! reads what is left.
//!
//! ```
//! let digit = |byte: u8| byte.is_ascii_digit().then_some(byte);
//! let error = puzzle_parse::read(b"12\r\n3x\r\n", "digits", |text| text.grid("a digit", digit));
//!
//! let error = error.unwrap_err();
//! assert_eq!((error.line(), error.column()), (Some(2), Some(2)));
//! assert_eq!(error.message(), "expected a digit, found `x`");
//! ```

mod accidents;
mod decode;
mod error;
#[doc(hidden)]
pub mod grammar;
mod grid;
mod text;
mod wording;

pub use error::Error;
#[doc(hidden)]
pub use {
    decode::{MAX_INPUT_BYTES, decode, decode_as, within_input_limit},
    error::{Place, Result, within_limit},
    grid::Grid,
    text::Text,
    wording::{count, grouped, printable},
};

/// Decodes `bytes` and gives their text to `grammar`, the definition of `puzzle`'s format.
///
/// If the grammar refuses text that looks like a common accident, the error says so.
#[doc(hidden)]
pub fn read<T>(bytes: &[u8], puzzle: &str, grammar: impl FnOnce(Text) -> Result<T>) -> Result<T> {
    let source = decode(bytes)?;
    let text = Text::new(&source)?.dedented();
    grammar(text).map_err(|error| text.diagnose(error, puzzle))
}
