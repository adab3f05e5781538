//! Why a text may not have been read, where a parser's own message would not say.

use unicode_normalization::UnicodeNormalization;

/// The line of the first of git's conflict markers, counted from 1.
pub(crate) fn conflict_line(text: &str) -> Option<usize> {
    let opening = text.lines().position(|line| line.starts_with("<<<<<<< "))?;
    Some(opening + 1)
}

/// Words to follow the message of a syntax error on that line, or nothing.
pub(crate) fn likely_cause(text: &str, line: usize) -> String {
    let here = text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
    let stray = || {
        // A text that ends in a curly quote runs on, and is noticed only on a later line.
        let is_unclosed = |(line, _): &(&str, usize)| line.matches('"').count() % 2 == 1;
        let mut suspects = text.lines().zip(1..line).filter(is_unclosed).chain([(here, line)]);
        suspects.find_map(|(line, number)| Some((lookalike_in(line)?, number)))
    };
    if conflict_line(text).is_some() {
        " (the file has merge conflict markers)".into()
    } else if text.contains('\r') && !text.trim_end().contains('\n') {
        " (its lines end in CR alone; save it with LF or CRLF)".into()
    } else if let Some(((typed, plain), number)) = stray() {
        let code = u32::from(typed);
        format!(" (line {number} has the typographic or full-width '{typed}', U+{code:04X}; type a plain '{plain}')")
    } else if has_lone_backslash(here) {
        " (in quotes, \\ begins an escape; write a path with /)".into()
    } else {
        String::new()
    }
}

/// The first outside quotes and comments, with what it stands for.
fn lookalike_in(line: &str) -> Option<(char, char)> {
    let pieces = Vec::from_iter(line.split('"'));
    let is_code = |index: usize| index.is_multiple_of(2) || index + 1 == pieces.len();
    let code = String::from_iter(pieces.iter().enumerate().filter(|(index, _)| is_code(*index)).map(|(_, it)| *it));
    let found = Vec::from_iter(code.split("//").next()?.chars().filter_map(|typed| Some((typed, plain_form(typed)?))));
    // What lies between curly quotes was meant as text.
    found.iter().find(|(_, plain)| *plain == '"').or(found.first()).copied()
}

/// The ASCII character that a word processor or an input method has replaced.
fn plain_form(typed: char) -> Option<char> {
    match typed {
        '“' | '”' | '„' | '‘' | '’' | '「' | '」' => Some('"'),
        '−' | '–' | '—' => Some('-'),
        '、' => Some(','),
        '。' => Some('.'),
        '【' => Some('['),
        '】' => Some(']'),
        _ => typed.nfkc().next().filter(|plain| !typed.is_ascii() && plain.is_ascii()),
    }
}

fn has_lone_backslash(line: &str) -> bool {
    line.replace("\\\\", "").split('\\').skip(1).any(|rest| !rest.starts_with(['"', '\'', 'n', 'r', 't']))
}
