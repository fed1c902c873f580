//! Every item that rustdoc showed.
//!
//! A function is assigned to a pointer of its released type, so a changed signature does not
//! compile. One that is generic, or returns `impl Iterator`, is called instead.

// Spelling out each signature in full is the purpose here.
#![allow(clippy::type_complexity)]

mod chiton;
mod jigsaw;
mod slabs;
mod sokoban;
mod warehouse;

use std::{
    fmt::Debug,
    panic::{RefUnwindSafe, UnwindSafe},
};

/// The traits that every released type has.
trait Common: Debug + Clone + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static {}

impl<T: Debug + Clone + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static> Common for T {}

/// Compiles only if the type has the [`Common`] traits, and those that are listed.
macro_rules! implements {
    ($type:ty: $($bounds:tt)*) => {{
        fn has_traits<T>() where T: super::Common, T: $($bounds)* {}
        has_traits::<$type>();
    }};
}
use implements;

/// Compiles only if `parse` takes anything that is `AsRef<[u8]>`, as this type is and no more.
struct Bytes(&'static str);

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        self.0.as_bytes()
    }
}
