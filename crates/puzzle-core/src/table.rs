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
    let line = |row: &[String; N]| {
        let mut cells = itertools::izip!(row, &widths, header).map(|(cell, &width, title)| {
            if title.starts_with('>') {
                format!("{cell:>width$}")
            } else {
                format!("{cell:width$}")
            }
        });
        format!("{}\n", cells.join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}
