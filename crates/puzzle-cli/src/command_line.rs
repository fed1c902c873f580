//! What a puzzle provides to get its command line.

use puzzle_core::Explain;
use puzzle_draw::Show;

use crate::{Failure, Status};

/// A puzzle that has a binary.
///
/// Each kind of flags turns into the plain options that the puzzle's library takes, so nothing in
/// the library depends on clap. The [`Flags`] trait has an example.
pub trait CommandLine: Explain + Show {
    /// One line for `--help`.
    const ABOUT: &str;
    /// What `generate --size` counts, for `--help`.
    const SIZE: &str;

    /// Flags that vary the rules, such as `--tiles`.
    type RuleFlags: Flags<Self::Rules>;
    /// Its own flags of `generate`.
    type GenerateFlags: Flags<Self::Shape>;
    /// Its own flags of `explain`.
    type ExplainFlags: Flags<Self::Focus>;
    /// Its own flags of `show`.
    type ShowFlags: Flags<Self::View>;
    /// Always `puzzle_check::Check<Self>`. That crate builds on this one, which cannot name it.
    type Check: Task;
}

/// Flags that ask for some `Options`.
///
/// ```
/// use puzzle_cli::{Failure, Flags};
///
/// struct Rules {
///     tiles: usize,
/// }
///
/// #[derive(clap::Args)]
/// struct RuleFlags {
///     /// How often part 2 repeats the grid
///     #[arg(long, default_value_t = 5)]
///     tiles: usize,
/// }
///
/// impl Flags<Rules> for RuleFlags {
///     fn options(self) -> Result<Rules, Failure> {
///         Ok(Rules { tiles: self.tiles })
///     }
/// }
///
/// assert!(RuleFlags { tiles: 3 }.options().is_ok_and(|rules| rules.tiles == 3));
/// ```
pub trait Flags<Options>: clap::Args {
    /// The options that were asked for. This may read a file that a flag names.
    fn options(self) -> Result<Options, Failure>;
}

/// For a command to which a puzzle adds no flags.
#[derive(Debug, Default, clap::Args)]
#[group(skip)]
pub struct NoFlags {}

impl<Options: Default> Flags<Options> for NoFlags {
    fn options(self) -> Result<Options, Failure> {
        Ok(Options::default())
    }
}

/// A subcommand that another crate provides.
pub trait Task: clap::Args {
    /// Carries it out.
    fn run(self) -> Result<Status, Failure>;
}
