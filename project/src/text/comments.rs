//! Stepping over RON's comments.

/// The length of the comment that `text` begins with, or 0.
pub(crate) fn comment_length(text: &str) -> usize {
    if text.starts_with("//") {
        return text.find(['\r', '\n']).unwrap_or(text.len());
    }
    let (bytes, mut depth, mut end) = (text.as_bytes(), 0, 0);
    while end < bytes.len() {
        match &bytes[end..] {
            [b'/', b'*', ..] => (depth, end) = (depth + 1, end + 2),
            _ if depth == 0 => break,
            [b'*', b'/', ..] if depth == 1 => return end + 2,
            [b'*', b'/', ..] => (depth, end) = (depth - 1, end + 2),
            _ => end += 1,
        }
    }
    end
}

/// `text` from its first value on, past any comments and `#![enable(..)]`.
pub(crate) fn skip_preamble(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let attribute = text.starts_with('#').then(|| text.find(']')).flatten();
        match attribute.map_or(comment_length(text), |end| end + 1) {
            0 => return text,
            length => text = &text[length..],
        }
    }
}
