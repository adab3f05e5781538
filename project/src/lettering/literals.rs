//! The texts in quotes in a script, without its comments.

use std::iter::Peekable;
use std::str::CharIndices;

type Characters<'a> = Peekable<CharIndices<'a>>;

/// Each with the line on which it begins. The parts of `` `a${b}c` `` are texts of their own.
pub(crate) fn literals(source: &str) -> Vec<(usize, String)> {
    let (mut characters, mut found) = (source.char_indices().peekable(), Vec::new());
    let line_ends: Vec<_> = source.match_indices('\n').map(|(offset, _)| offset).collect();
    // For each open brace, whether it interrupts a text.
    let mut braces = Vec::new();
    while let Some((offset, character)) = characters.next() {
        let text = match character {
            '/' if take(&mut characters, '/') => {
                characters.find(|(_, next)| *next == '\n');
                continue;
            }
            '/' if take(&mut characters, '*') => {
                skip_block_comment(&mut characters);
                continue;
            }
            '{' => {
                braces.push(false);
                continue;
            }
            '}' if braces.pop() == Some(true) => template(&mut characters, &mut braces),
            '`' => template(&mut characters, &mut braces),
            '"' if source[..offset].ends_with('#') => raw(&mut characters, source, offset),
            '"' | '\'' => quoted(&mut characters, character),
            _ => continue,
        };
        found.push((1 + line_ends.partition_point(|end| *end < offset), text));
    }
    found
}

fn take(characters: &mut Characters, wanted: char) -> bool {
    characters.next_if(|(_, next)| *next == wanted).is_some()
}

fn skip_block_comment(characters: &mut Characters) {
    let mut depth = 1;
    while let Some((_, character)) = characters.next_if(|_| depth > 0) {
        match character {
            '/' if take(characters, '*') => depth += 1,
            '*' if take(characters, '/') => depth -= 1,
            _ => {}
        }
    }
}

/// Up to the closing backtick, or to the next `${`.
fn template(characters: &mut Characters, braces: &mut Vec<bool>) -> String {
    let mut text = String::new();
    while let Some((_, character)) = characters.next() {
        match character {
            '`' if !take(characters, '`') => break,
            '$' if take(characters, '{') => {
                braces.push(true);
                break;
            }
            _ => text.push(character),
        }
    }
    text
}

/// As in `#"a "b" c"#`, whose first quote is at `quote`.
fn raw(characters: &mut Characters, source: &str, quote: usize) -> String {
    let closing = format!("\"{}", &source[source[..quote].trim_end_matches('#').len()..quote]);
    let text = source[quote + 1..].split(&closing).next().unwrap_or_default();
    while characters.next_if(|(offset, _)| *offset <= quote + text.len() + closing.len()).is_some() {}
    text.into()
}

fn quoted(characters: &mut Characters, quote: char) -> String {
    let mut text = String::new();
    while let Some((_, character)) = characters.next() {
        match character {
            '\\' => text.extend(escaped(characters)),
            _ if character == quote && !(quote == '"' && take(characters, '"')) => break,
            _ => text.push(character),
        }
    }
    text
}

fn escaped(characters: &mut Characters) -> Option<char> {
    let digits = match characters.next()?.1 {
        'x' => 2,
        'u' => 4,
        'U' => 8,
        'n' | 'r' | 't' => return Some(' '),
        other => return Some(other),
    };
    let code: String = characters.take(digits).map(|(_, digit)| digit).collect();
    char::from_u32(u32::from_str_radix(&code, 16).ok()?)
}
