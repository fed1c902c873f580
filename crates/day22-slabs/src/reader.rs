//! A fast reader for the canonical form. Anything else is left to the grammar.
//!
//! Numbers differ in length at random, so a loop over digits would guess wrong at most of their
//! ends. Here eight bytes are taken as one integer: a mask finds where the digits stop, and three
//! multiplications add them up.

use std::thread;

use memchr::{memchr, memchr_iter};
use puzzle_parse::within_input_limit;

use crate::{Brick, packed::Packed, snapshot::MAX_BRICKS};

/// Room for any line that this reader takes, and for looking past its end.
const WINDOW: usize = 64;
/// From this many bytes on, each half of the input gets a thread.
const TWO_THREADS: usize = 1 << 20;

/// A way to store a brick.
pub(crate) trait Form: Copy + Send {
    /// What memory holds before a brick is stored there.
    const BLANK: Self;

    /// `brick` in this form, if it fits.
    fn of(brick: &Brick) -> Option<Self>;
}

impl Form for Brick {
    const BLANK: Self = Self { low: [0; 3], high: [0; 3] };

    fn of(brick: &Brick) -> Option<Self> {
        Some(*brick)
    }
}

/// A [`Packed`] brick's bits. As plain integers they come zeroed from the system, at no cost.
impl Form for u64 {
    const BLANK: Self = 0;

    #[inline(always)]
    fn of(brick: &Brick) -> Option<Self> {
        Packed::new(brick).map(|packed| packed.0)
    }
}

pub(crate) fn read<T: Form>(input: &[u8]) -> Option<Vec<T>> {
    within_input_limit(input.len()).ok()?;
    let lines = |text| memchr_iter(b'\n', text).count();
    let count = Some(lines(input)).filter(|count| (1..=MAX_BRICKS).contains(count))?;
    let mut bricks = vec![T::BLANK; count];
    if input.len() < TWO_THREADS {
        return read_lines(input, &mut bricks).map(|()| bricks);
    }
    let (first, second) =
        input.split_at(input.len() / 2 + memchr(b'\n', &input[input.len() / 2..])? + 1);
    let (early, late) = bricks.split_at_mut(lines(first));
    thread::scope(|scope| {
        let helper = thread::Builder::new().spawn_scoped(scope, || read_lines(second, late));
        read_lines(first, early).and(helper.ok()?.join().ok()?)
    })?;
    Some(bricks)
}

fn read_lines<T: Form>(mut text: &[u8], bricks: &mut [T]) -> Option<()> {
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
    text.is_empty().then_some(())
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
        let ([x, y], z) = (x_and_y(self)?, self.number(b'~')?);
        let ([far_x, far_y], far_z) = (x_and_y(self)?, self.number(b'\n')?);
        (z.min(far_z) >= 1).then(|| Brick::between([x, y, z], [far_x, far_y, far_z]))
    }

    #[inline(always)]
    fn two_digits(&mut self) -> Option<[i64; 2]> {
        // A byte carries into its upper half if it is not the digit or comma that belongs there.
        let values = self.peek()? as u32 ^ u32::from_le_bytes(*b"0,0,");
        self.at += 4;
        ((values.wrapping_add(0x0f06_0f06) | values) & 0xf0f0_f0f0 == 0)
            .then(|| [values & 0xf, values >> 16 & 0xf].map(i64::from))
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
