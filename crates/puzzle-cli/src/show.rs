//! `show`: sends a scene to the terminal or to a file.

use std::{env, io, path::PathBuf, thread, time::Duration};

use anstream::{AutoStream, ColorChoice};
use puzzle_core::Progress;
use puzzle_draw::{Colours, Medium, Scene, Window};
use puzzle_parse::{Error, Result, grouped, printable};
use terminal_size::{Height, Width, terminal_size_of};

use crate::{Failure, Output, console, progress};

/// Frames that `--animate` plays at most, and how long it takes over them at most.
const PLAYED_FRAMES: usize = 400;
const PLAYING_TIME: Duration = Duration::from_secs(20);

/// The flags that say where a picture goes.
#[derive(clap::Args)]
pub struct Picture {
    /// Write a .png, an animated .gif or an .html player [default: draw in the terminal]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long, requires = "out")]
    force: bool,
    /// Draw this step of the animation, or open the .html player at it
    #[arg(long, value_name = "N")]
    step: Option<usize>,
    /// Play the animation in the terminal
    #[arg(long, conflicts_with_all = ["out", "step"])]
    animate: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Png,
    Gif,
    Html,
}

impl Picture {
    /// Checks where the picture goes, gets its scene from `build`, and draws it.
    pub fn draw<'a>(
        &self,
        build: impl FnOnce(Medium, &Progress) -> Result<Scene<'a>, Failure>,
    ) -> Result<(), Failure> {
        let file = self.file()?;
        let moves = self.animate || file.as_ref().is_some_and(|(format, _)| *format != Format::Png);
        let medium = Medium { is_text: file.is_none(), has_steps: moves || self.step.is_some() };
        let mut scene = progress::watch("solving", |progress| build(medium, progress))?;
        let step = self.step.unwrap_or(scene.steps);
        if step > scene.steps {
            return Err(Failure::new(format!(
                "there is no step {step}: the last is {}",
                grouped(scene.steps as u128)
            )));
        }
        scene.opening = self.step.unwrap_or(0);
        match file {
            Some((format, output)) => {
                let mut bytes = Vec::new();
                progress::watch("drawing", |_| match format {
                    Format::Png => puzzle_draw::png(&mut scene, step, &mut bytes),
                    Format::Gif => puzzle_draw::gif(&mut scene, &mut bytes),
                    Format::Html => puzzle_draw::html(&mut scene, &mut bytes),
                })?;
                output.write(&bytes)?;
            }
            None if self.animate => play(&mut scene)?,
            None => console::print_styled(&puzzle_draw::text(&mut scene, step, window()))?,
        }
        scene.notes.iter().for_each(console::note);
        Ok(())
    }

    fn file(&self) -> Result<Option<(Format, Output)>, Failure> {
        let Some(path) = &self.out else { return Ok(None) };
        let format = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") => Format::Png,
            Some("gif") => Format::Gif,
            Some("html" | "htm") => Format::Html,
            _ => {
                let error = Error::new(format!(
                    "unknown extension in {}",
                    printable(&path.display().to_string())
                ));
                return Err(error.with_hint("end the name in .png, .gif or .html").into());
            }
        };
        if self.step.is_some() && format == Format::Gif {
            return Err(Failure::new("--step needs a .png, an .html player or the terminal"));
        }
        Ok(Some((format, Output::new(path, self.force)?)))
    }
}

fn window() -> Window {
    let colours = match env::var("COLORTERM").as_deref() {
        _ if AutoStream::choice(&io::stdout()) == ColorChoice::Never => Colours::None,
        Ok("truecolor" | "24bit") => Colours::True,
        _ => Colours::Indexed,
    };
    match terminal_size_of(io::stdout()) {
        Some((Width(columns), Height(rows))) => {
            Window { rows: rows.into(), columns: columns.into(), colours, scrolls: true }
        }
        None => Window { colours, ..Window::PLAIN },
    }
}

fn play(scene: &mut Scene) -> Result<(), Failure> {
    let window = window();
    if !window.scrolls {
        return Err(Failure::new(
            "--animate needs a terminal; --out X.gif writes the animation to a file",
        ));
    }
    let steps = scene.sample(PLAYED_FRAMES);
    let delay = (PLAYING_TIME / steps.len() as u32).min(Duration::from_millis(200));
    // The screen scrolls clear, and each frame is drawn from its top.
    console::print("\n".repeat(window.rows))?;
    for step in steps {
        let frame = puzzle_draw::text(scene, step, Window { scrolls: false, ..window });
        console::print_styled(&format!("\x1b[H{}\x1b[J", frame.replace('\n', "\x1b[K\n")))?;
        thread::sleep(delay);
    }
    Ok(())
}
