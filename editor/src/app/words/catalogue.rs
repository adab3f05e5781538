//! The Chinese catalogue, which is built into the program.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

/// By context, then by English text.
static CHINESE: LazyLock<HashMap<String, HashMap<String, String>>> = LazyLock::new(|| {
    let file = polib::po_file::parse_from_reader(&include_bytes!("zh_CN.po")[..]);
    let mut contexts = HashMap::<_, HashMap<_, _>>::new();
    for message in file.iter().flat_map(|file| file.messages()).filter(|message| message.is_translated()) {
        let texts = contexts.entry(message.msgctxt().unwrap_or_default().to_owned()).or_default();
        texts.extend(message.msgstr().map(|chinese| (message.msgid().to_owned(), chinese.to_owned())));
    }
    contexts
});

thread_local! {
    static UNTRANSLATED: RefCell<BTreeSet<String>> = RefCell::default();
}

pub fn find(context: &str, english: &str) -> Option<&'static str> {
    Some(CHINESE.get(context)?.get(english)?)
}

/// A text without an entry stays English.
pub fn chinese<'a>(context: &str, english: &'a str) -> &'a str {
    find(context, english).unwrap_or_else(|| {
        UNTRANSLATED.with_borrow_mut(|texts| texts.insert(english.to_owned()));
        english
    })
}

/// The texts that this thread has asked for and the catalogue lacks.
pub fn take_untranslated() -> BTreeSet<String> {
    UNTRANSLATED.take()
}
