//! How a text file is saved. A program is written for its author's file, so ours must be like it.

const UTF8_MARK: &[u8] = b"\xef\xbb\xbf";
const UTF16_MARK: &[u8] = b"\xff\xfe";

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Encoding {
    #[default]
    Utf8,
    Utf8WithMark,
    /// Little-endian with a mark, as PowerShell writes it.
    Utf16,
}

/// The default is the way that the official inputs are served.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct FileStyle {
    encoding: Encoding,
    has_crlf: bool,
    /// The line breaks at the end, if not as many as the official inputs have.
    final_breaks: Option<usize>,
}

impl FileStyle {
    /// The style in which `file` was saved. `plain` is the same input as we write it.
    pub(crate) fn of(file: &[u8], plain: &str) -> Self {
        let encoding = if file.starts_with(UTF16_MARK) {
            Encoding::Utf16
        } else if file.starts_with(UTF8_MARK) {
            Encoding::Utf8WithMark
        } else {
            Encoding::Utf8
        };
        let text = puzzle_parse::decode(file).unwrap_or_default();
        let breaks = final_breaks(&text);
        Self {
            encoding,
            has_crlf: text.contains("\r\n"),
            final_breaks: Some(breaks).filter(|&breaks| breaks != final_breaks(plain)),
        }
    }

    /// The usual ways to save an input like `plain`: as it is served, and with fewer final breaks.
    pub(crate) fn usual(plain: &str) -> impl Iterator<Item = Self> + use<> {
        let trimmed = |breaks| Self { final_breaks: Some(breaks), ..Self::default() };
        [Self::default()].into_iter().chain((0..final_breaks(plain)).map(trimmed))
    }

    /// The bytes of `plain`, saved in this style.
    pub(crate) fn apply(self, plain: &str) -> Vec<u8> {
        let mut text = match self.final_breaks {
            Some(breaks) => plain.trim_end_matches('\n').to_owned() + &"\n".repeat(breaks),
            None => plain.to_owned(),
        };
        if self.has_crlf {
            text = text.replace('\n', "\r\n");
        }
        match self.encoding {
            Encoding::Utf8 => text.into_bytes(),
            Encoding::Utf8WithMark => [UTF8_MARK, text.as_bytes()].concat(),
            Encoding::Utf16 => {
                let units = text.encode_utf16().flat_map(u16::to_le_bytes);
                UTF16_MARK.iter().copied().chain(units).collect()
            }
        }
    }

    /// Finishes the sentence "It is saved with".
    pub(crate) fn describe(self) -> String {
        let mut marks = Vec::new();
        match self.encoding {
            Encoding::Utf8 => {}
            Encoding::Utf8WithMark => marks.push("a byte-order mark"),
            Encoding::Utf16 => marks.push("UTF-16"),
        }
        if self.has_crlf {
            marks.push("CRLF line ends");
        }
        match self.final_breaks {
            None if marks.is_empty() => marks.push("LF line ends and the usual final newline"),
            None => {}
            Some(0) => marks.push("no final newline"),
            Some(1) => marks.push("no blank line at the end"),
            Some(_) => marks.push("a blank line at the end"),
        }
        marks.join(" and ")
    }
}

fn final_breaks(text: &str) -> usize {
    text[text.trim_end().len()..].matches('\n').count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_input_is_saved_in_the_same_manner() {
        let files: [(&[u8], &[u8]); 6] = [
            (b"1\n2\n", b"3\n4\n"),
            (b"1\n2", b"3\n4"),
            (b"1\r\n2\r\n\r\n", b"3\r\n4\r\n\r\n"),
            (b"1\r\n2", b"3\r\n4"),
            (b"\xef\xbb\xbf1\n2\n", b"\xef\xbb\xbf3\n4\n"),
            (b"\xff\xfe1\0\n\x002\0", b"\xff\xfe3\0\n\x004\0"),
        ];
        for (theirs, ours) in files {
            assert_eq!(FileStyle::of(theirs, "1\n2\n").apply("3\n4\n"), ours);
        }
    }

    #[test]
    fn the_usual_styles_drop_each_final_break() {
        let files: Vec<_> = FileStyle::usual("a\n\n").map(|style| style.apply("a\n\n")).collect();
        assert_eq!(files, [&b"a\n\n"[..], b"a", b"a\n"]);
    }
}
