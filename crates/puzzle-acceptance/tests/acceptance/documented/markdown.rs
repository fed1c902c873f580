//! Finds the code in a page.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

/// A span of inline code, or a line of a code block.
#[derive(Debug, PartialEq)]
pub(super) struct Code {
    pub(super) text: String,
    /// The first line of output that a `console` block shows for it.
    pub(super) prints: Option<String>,
}

/// Blocks in these languages may name a program, but hold no commands.
const NOT_SHELL: [&str; 4] = ["rust", "toml", "json", "xml"];

pub(super) fn code(page: &str) -> Vec<Code> {
    let mut found = Vec::new();
    let mut language = String::new();
    let mut block = String::new();
    for event in Parser::new_ext(page, Options::ENABLE_TABLES) {
        match event {
            Event::Code(text) => found.push(Code { text: text.to_string(), prints: None }),
            Event::Start(Tag::CodeBlock(kind)) => {
                language = match kind {
                    CodeBlockKind::Fenced(language) => language.to_string(),
                    CodeBlockKind::Indented => String::new(),
                };
                block.clear();
            }
            Event::Text(text) => block.push_str(&text),
            Event::End(TagEnd::CodeBlock) if !NOT_SHELL.contains(&language.as_str()) => {
                found.extend(lines_of_block(&block.replace("\\\n", " "), language == "console"));
            }
            _ => {}
        }
    }
    found
}

fn lines_of_block(block: &str, has_output: bool) -> Vec<Code> {
    let mut found = Vec::new();
    let mut lines = block.lines().peekable();
    while let Some(line) = lines.next() {
        if let Some(typed) = line.strip_prefix("$ ") {
            let prints = lines.next_if(|next| !next.starts_with("$ ")).map(str::to_owned);
            found.push(Code { text: typed.to_owned(), prints });
        } else if !has_output {
            found.push(Code { text: line.to_owned(), prints: None });
        }
    }
    found
}

#[test]
fn code_is_found_in_prose_tables_and_blocks() {
    let page = "`one\nspan`\n\n| a |\n|---|\n| `x \\| y` |\n\n```sh\nlong \\\nline\n```\n\n\
                ```toml\nskipped\n```\n\n```console\n$ typed\nfirst\nsecond\n```\n";
    let found = code(page);
    let texts: Vec<&str> = found.iter().map(|code| code.text.as_str()).collect();
    assert_eq!(texts, ["one span", "x | y", "long  line", "typed"]);
    assert_eq!(found[3].prints.as_deref(), Some("first"));
}
