//! A fast reader for the canonical form. Anything else is left to the grammar.
//!
//! Numbers differ in length at random, so a loop over digits would mispredict most of their ends.
//! This uses [SWAR](https://en.wikipedia.org/wiki/SWAR), or SIMD within a register: eight bytes are
//! taken as one integer, a mask finds where the digits stop, and three multiplications add them up.

use std::thread;

use memchr::{memchr, memchr_iter};
use puzzle_parse::within_input_limit;

use crate::model::{Brick, MAX_BRICKS, Packed};

/// Room for any line that this reader takes, and for looking past its end.
const WINDOW: usize = 64;
/// From this many bytes on, each half of the input gets a thread.
const TWO_THREADS: usize = 1 << 20;

/// A way to store a brick.
pub(crate) trait Storage: Copy + Send {
    /// What memory holds before a brick is stored there.
    const BLANK: Self;

    /// `brick` in this form, if it fits.
    fn of(brick: &Brick) -> Option<Self>;
}

impl Storage for Brick {
    const BLANK: Self = Self { low: [0; 3], high: [0; 3] };

    fn of(brick: &Brick) -> Option<Self> {
        Some(*brick)
    }
}

/// A [`Packed`] brick's bits. As plain integers they come zeroed from the system, at no cost.
impl Storage for u64 {
    const BLANK: Self = 0;

    #[inline(always)]
    fn of(brick: &Brick) -> Option<Self> {
        Packed::new(brick).map(|packed| packed.0)
    }
}

/// The bricks, if every line is a bare `x,y,z~x,y,z` of unsigned numbers and fits a `T`.
pub(crate) fn read<T: Storage>(input: &[u8]) -> Option<Vec<T>> {
    within_input_limit(input.len()).ok()?;
    let lines = |text| memchr_iter(b'\n', text).count();
    let count = lines(input);
    if !(1..=MAX_BRICKS).contains(&count) {
        return None;
    }
    let mut bricks = vec![T::BLANK; count];
    if input.len() < TWO_THREADS {
        read_lines(input, &mut bricks)?;
        return Some(bricks);
    }
    let middle = input.len() / 2;
    let line_end = middle + memchr(b'\n', &input[middle..])?;
    let (first, second) = input.split_at(line_end + 1);
    let (early, late) = bricks.split_at_mut(lines(first));
    thread::scope(|scope| {
        let worker = thread::Builder::new().spawn_scoped(scope, || read_lines(second, late));
        read_lines(first, early).and(worker.ok()?.join().ok()?)
    })?;
    Some(bricks)
}

fn read_lines<T: Storage>(mut text: &[u8], bricks: &mut [T]) -> Option<()> {
    let mut padded = [0; WINDOW];
    for brick in bricks {
        let window = text.first_chunk().unwrap_or_else(|| {
            padded = [0; WINDOW];
            padded[..text.len()].copy_from_slice(text);
            &padded
        });
        let mut line = Line { window, at: 0 };
        *brick = match line.brick(Line::two_digits) {
            Some(brick) => T::of(&brick)?,
            None => T::of(&line.brick(Line::two_numbers)?)?,
        };
        text = &text[line.at..];
    }
    if text.is_empty() { Some(()) } else { None }
}

struct Line<'a> {
    window: &'a [u8; WINDOW],
    at: usize,
}

impl Line<'_> {
    /// The whole line, with `x_and_y` to read how each corner starts.
    #[inline(always)]
    fn brick(&mut self, x_and_y: impl Fn(&mut Self) -> Option<[i64; 2]>) -> Option<Brick> {
        self.at = 0;
        let [x, y] = x_and_y(self)?;
        let z = self.number(b'~')?;
        let [far_x, far_y] = x_and_y(self)?;
        let far_z = self.number(b'\n')?;
        if z.min(far_z) < 1 {
            return None;
        }
        Some(Brick::between([x, y, z], [far_x, far_y, far_z]))
    }

    /// An x and a y of one digit each, with their commas, as in every official input.
    #[inline(always)]
    fn two_digits(&mut self) -> Option<[i64; 2]> {
        /// Added to a digit above 9, or to a comma's byte above 0, this sets an upper bit.
        const HEADROOM: u32 = u32::from_le_bytes([15 - 9, 15, 15 - 9, 15]);
        const UPPER_BITS: u32 = 0xf0f0_f0f0;
        // This turns each digit into its value, and each comma into 0.
        let values = self.peek()? as u32 ^ u32::from_le_bytes(*b"0,0,");
        self.at += size_of::<u32>();
        if (values.wrapping_add(HEADROOM) | values) & UPPER_BITS != 0 {
            return None;
        }
        Some([values & 0xf, values >> 16 & 0xf].map(i64::from))
    }

    fn two_numbers(&mut self) -> Option<[i64; 2]> {
        Some([self.number(b',')?, self.number(b',')?])
    }

    /// One to seven digits, and then `end`.
    #[inline(always)]
    fn number(&mut self, end: u8) -> Option<i64> {
        const EACH_BYTE: u64 = u64::MAX / 255;
        let values = self.peek()? ^ (EACH_BYTE * u64::from(b'0'));
        // A byte's top bit is set if it is above 9. Carries spoil only bytes after the first such.
        let others = (values.wrapping_add(EACH_BYTE * (0x80 - 10)) | values) & (EACH_BYTE * 0x80);
        let length = others.trailing_zeros() / 8;
        if !(1..8).contains(&length) || (values >> (8 * length)) as u8 != end ^ b'0' {
            return None;
        }
        self.at += length as usize + 1;

        // Shift out what follows the number. Then join its digits in twos, fours and an eight.
        let digits = values << (64 - 8 * length);
        let twos = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
        let fours = (twos.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
        Some((fours.wrapping_mul(10_000 << 32 | 1) >> 32) as i64)
    }

    #[inline(always)]
    fn peek(&self) -> Option<u64> {
        self.window.get(self.at..)?.first_chunk().copied().map(u64::from_le_bytes)
    }
}
