//! nom combinators whose failures say what was expected, and the way to run them on a line.
//!
//! Parsers take bytes: the formats are ASCII, and a position is simply what is left to read.

use nom::{
    Parser,
    character::complete::{char, digit1, one_of, space0},
    combinator::{eof, opt, peek, recognize},
    error::{ErrorKind, ParseError},
    sequence::{delimited, preceded},
};

use crate::{Error, Result, Text, printable};

/// What a parser gives: the rest of the input and a value, or a [`Stuck`].
pub type Parsed<'a, T> = nom::IResult<&'a [u8], T, Stuck>;

/// Where a parser stopped and why.
#[derive(Debug)]
pub struct Stuck {
    remaining: usize,
    reason: Reason,
}

#[derive(Debug)]
enum Reason {
    Expected(&'static str),
    /// The next `length` bytes are well formed, but mean something that is not allowed.
    Refused {
        length: usize,
        error: Error,
    },
}

impl ParseError<&[u8]> for Stuck {
    fn from_error_kind(input: &[u8], _: ErrorKind) -> Self {
        Self { remaining: input.len(), reason: Reason::Expected("something else") }
    }

    fn append(_: &[u8], _: ErrorKind, other: Self) -> Self {
        other
    }
}

/// A parser of `T` from bytes.
pub trait Grammar<'a, T>: Parser<&'a [u8], Output = T, Error = Stuck> {}

impl<'a, T, P: Parser<&'a [u8], Output = T, Error = Stuck>> Grammar<'a, T> for P {}

/// Runs `parser`. If it does not match, nothing else is tried and `what` was expected here.
pub fn expect<'a, T>(what: &'static str, mut parser: impl Grammar<'a, T>) -> impl Grammar<'a, T> {
    move |input: &'a [u8]| {
        parser.parse_complete(input).map_err(|stop| match stop {
            nom::Err::Failure(_) => stop,
            _ => {
                nom::Err::Failure(Stuck { remaining: input.len(), reason: Reason::Expected(what) })
            }
        })
    }
}

/// Runs `parser` and then `check`, which may refuse what was read with a message.
pub fn checked<'a, T, U>(
    parser: impl Grammar<'a, T>,
    mut check: impl FnMut(T) -> Result<U, String>,
) -> impl Grammar<'a, U> {
    refusing(parser, move |value| check(value).map_err(Error::new))
}

/// Like [`checked`], for a `check` that makes the error itself, to give it a kind or a hint.
pub fn refusing<'a, T, U>(
    mut parser: impl Grammar<'a, T>,
    mut check: impl FnMut(T) -> Result<U>,
) -> impl Grammar<'a, U> {
    move |input: &'a [u8]| {
        let (rest, value) = parser.parse_complete(input)?;
        check(value).map(|value| (rest, value)).map_err(|error| {
            let reason = Reason::Refused { length: input.len() - rest.len(), error };
            nom::Err::Failure(Stuck { remaining: input.len(), reason })
        })
    }
}

/// A decimal integer from `least` to `most`. `name` is what the puzzle calls it.
pub fn integer<'a>(name: &'static str, least: i64, most: i64) -> impl Grammar<'a, i64> {
    refusing(recognize((opt(one_of("+-")), digit1)), move |digits: &[u8]| {
        let value = str::from_utf8(digits).ok().and_then(|digits| digits.parse().ok());
        if let Some(value) = value.filter(|value| (least..=most).contains(value)) {
            return Ok(value);
        }
        let is_small = digits[0] == b'-' || value.is_some_and(|value| value < least);
        let (size, limit) = if is_small { ("small", least) } else { ("large", most) };
        let message = format!("this number is too {size} for {name}: the limit is {limit}");
        // Counting from 0 or 1 is a rule of the puzzle. Any other bound is a limit of ours.
        Err(if is_small && least >= 0 { Error::new(message) } else { Error::limit(message) })
    })
}

/// An [`integer`] with no sign, for where `+` and `-` mean something else.
pub fn natural<'a>(name: &'static str, least: u32, most: u32) -> impl Grammar<'a, u32> {
    preceded(peek(digit1), integer(name, least.into(), most.into())).map(|value| value as u32)
}

/// `mark`, with any spaces around it.
pub fn punctuation<'a>(mark: char) -> impl Grammar<'a, char> {
    delimited(space0, char(mark), space0)
}

/// The end of the line. `what` names everything that could have stood here.
pub fn end<'a>(what: &'static str) -> impl Grammar<'a, &'a [u8]> {
    expect(what, eof)
}

impl<'a> Text<'a> {
    /// Reads `part`, a slice of this text, with `grammar`.
    pub fn parse<T>(self, part: &'a str, mut grammar: impl Grammar<'a, T>) -> Result<T> {
        let stuck = match grammar.parse_complete(part.as_bytes()) {
            Ok((_, value)) => return Ok(value),
            Err(nom::Err::Error(stuck) | nom::Err::Failure(stuck)) => stuck,
            Err(nom::Err::Incomplete(_)) => Stuck::from_error_kind(&[], ErrorKind::Eof),
        };
        let rest = part.get(part.len() - stuck.remaining..).unwrap_or(part);
        Err(match stuck.reason {
            Reason::Expected(what) => self.expected(what, rest),
            Reason::Refused { length, error } => {
                error.at(self.place(rest.get(..length).unwrap_or(rest)))
            }
        })
    }

    /// An error that `what` should have come at the start of `rest`, a slice of this text.
    pub fn expected(self, what: &str, rest: &'a str) -> Error {
        let next = &rest[..rest.chars().next().map_or(0, char::len_utf8)];
        let found = match next {
            "" if self.ends_with(next) => "the end of the input".to_owned(),
            "" | "\n" => "the end of the line".to_owned(),
            " " => "a space".to_owned(),
            _ => format!("`{}`", printable(next)),
        };
        let error = self.error(next, format!("expected {what}, found {found}"));
        if next.is_empty() { self.maybe_cut_short(next, error) } else { error }
    }

    /// Adds a hint to `error` if `part`, which is too short, is the last thing in the file.
    pub fn maybe_cut_short(self, part: &'a str, error: Error) -> Error {
        if self.ends_with(part) { error.with_hint("the file may be cut short") } else { error }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pair(line: &str) -> Result<(i64, i64)> {
        let number = || expect("a number", integer("a test", -5, 99));
        let grammar = (number(), expect("`,`", punctuation(',')), number(), end("nothing more"));
        Text::new(line)?.parse(line, grammar).map(|(a, _, b, _)| (a, b))
    }

    #[test]
    fn a_pair_is_read_with_any_spacing() {
        assert_eq!(pair("-5 ,  099"), Ok((-5, 99)));
    }

    #[test]
    fn a_number_out_of_range_passes_a_limit() {
        assert_eq!(pair("1,100").unwrap_err().kind(), crate::ErrorKind::Limit);
        assert_eq!(pair("1;2").unwrap_err().kind(), crate::ErrorKind::InvalidInput);
    }

    #[test]
    fn failures_say_where_and_what() {
        for (line, column, message) in [
            ("1;2", 2, "expected `,`, found `;`"),
            ("1,", 3, "expected a number, found the end of the input"),
            ("1,2é", 4, "expected nothing more, found `é`"),
            ("1,100", 3, "this number is too large for a test: the limit is 99"),
            ("-99999999999999999999,1", 1, "this number is too small for a test: the limit is -5"),
        ] {
            let error = pair(line).unwrap_err();
            assert_eq!((error.column(), error.message()), (Some(column), message));
        }
    }
}
