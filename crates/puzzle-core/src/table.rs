//! Lines up rows of text in columns.

use itertools::Itertools;

/// `header` and `rows` as a table. A heading that starts with `>` aligns its column to the right.
pub fn table<const N: usize>(
    header: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let titles = header.map(|title| title.trim_start_matches('>').to_owned());
    let rows = std::iter::once(titles).chain(rows).collect_vec();
    let widths = (0..N)
        .map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0))
        .collect_vec();
    let mut text = String::new();
    let mut line = String::new();
    for row in &rows {
        line.clear();
        for (cell, width, title) in itertools::izip!(row, &widths, header) {
            let padding = std::iter::repeat_n(' ', width - cell.chars().count());
            if title.starts_with('>') {
                line.extend(padding);
                line += cell;
            } else {
                line += cell;
                line.extend(padding);
            }
            line += "  ";
        }
        text += line.trim_end();
        text.push('\n');
    }
    text
}
