//! Each form holds the frames that the scene painted.

use std::io::Cursor;

use crate::{Colours, Scene, Tile, Window, colour, poster::Poster};

/// A ball that rolls along the diagonal.
fn ball(title: &str, side: usize) -> Scene<'static> {
    let tiles =
        vec![Tile::flat(colour::FLOOR, "."), Tile::flat(colour::ORANGE, "o").meaning("ball")];
    Scene::new(title, (side, side), tiles, side - 1, |step, canvas| {
        canvas.paint(|_, _| 0);
        canvas.mark((step, step), 1);
        format!("Step {step}")
    })
}

fn pixels(step: usize) -> Vec<u8> {
    let mut scene = ball("Ball", 5);
    let mut poster = Poster::new(&mut scene);
    poster.draw(&mut scene, step);
    poster.bitmap.0.cells
}

#[test]
fn a_png_decodes_to_its_frame() {
    let mut file = Vec::new();
    crate::png(&mut ball("Ball", 5), 3, &mut file).unwrap();
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let mut decoded = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut decoded).unwrap();
    assert!(decoded == pixels(3) && decoded != pixels(2));
}

#[test]
fn the_changes_in_a_gif_add_up_to_each_frame() {
    let mut file = Vec::new();
    crate::gif(&mut ball("Ball", 5), &mut file).unwrap();
    let mut decoder = gif::Decoder::new(&file[..]).unwrap();
    let mut screen = vec![0; pixels(0).len()];
    for step in 0..5 {
        let frame = decoder.read_next_frame().unwrap().unwrap();
        let band = screen[usize::from(frame.top) * usize::from(frame.width)..].iter_mut();
        band.zip(&*frame.buffer)
            .filter(|&(_, &new)| Some(new) != frame.transparent)
            .for_each(|(old, &new)| *old = new);
        assert!(screen == pixels(step), "step {step}");
    }
    assert!(decoder.read_next_frame().unwrap().is_none());
}

#[test]
fn a_title_stays_text() {
    let title = "</script><b>\x1b[2J";
    let mut page = Vec::new();
    crate::html(&mut ball(title, 2), &mut page).unwrap();
    assert!(!String::from_utf8(page).unwrap().contains("<b>"));
    assert!(!crate::text(&mut ball(title, 2), 0, Window::PLAIN).contains('\x1b'));
}

#[test]
fn a_small_window_crops_or_shrinks_and_says_so() {
    let window = Window { rows: 9, columns: 3, colours: Colours::None, scrolls: false };
    let mut cropped = ball("Ball", 6);
    let mut shrunk = ball("Ball", 6).shrinking();
    assert_eq!(crate::text(&mut cropped, 2, window), "Ball\n...\n...\n..o\nStep 2\no ball\n");
    assert_eq!(crate::text(&mut shrunk, 3, window), "Ball\n...\n.o.\n...\nStep 3\no ball\n");
    assert!(
        cropped.notes[0].contains("3 × 3 of 6 × 6") && shrunk.notes[0].contains("one cell in 2")
    );
}

#[test]
fn a_huge_scene_is_scaled_and_sampled() {
    let mut scene = ball("Ball", 1_000_000);
    assert_eq!(scene.canvas().grid.width, crate::MAX_SIDE);
    let steps = scene.sample(250);
    assert_eq!((steps.len(), steps[0], steps[23]), (24, 0, 999_999));
    assert_eq!(scene.notes.len(), 2);
}

#[test]
fn rulers_number_the_rows_and_columns_from_zero() {
    let text = crate::text(&mut ball("Ball", 3).with_rulers(), 1, Window::PLAIN);
    assert_eq!(text, "Ball\n  012\n0 ...\n1 .o.\n2 ...\nStep 1\no ball\n");
}

#[test]
fn the_rulers_of_a_scaled_picture_keep_the_numbers_of_the_scene() {
    let canvas = ball("Ball", 3 * crate::MAX_SIDE).canvas();
    assert_eq!(crate::rulers::ticks(&canvas, 12, 4), [(0, 0), (5, 15), (10, 30)]);
}

#[test]
fn a_sampled_page_still_holds_its_opening_step() {
    let tiles = vec![Tile::flat(colour::FLOOR, ".")];
    let mut still = Scene::new("Still", (1, 1), tiles, 100_000, |step, _| step.to_string());
    assert!(!still.sample(50_001).contains(&1));
    still.opening = 1;
    let recording = crate::html::recording(&mut still);
    let header = recording.split(|&byte| byte == b'\n').next().unwrap();
    let header: serde_json::Value = serde_json::from_slice(header).unwrap();
    assert_eq!((&header["opening"], &header["captions"][1]), (&1.into(), &"1".into()));
}
