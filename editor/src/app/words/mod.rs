//! The interface's language. English literals are the keys of a gettext catalogue.

mod catalogue;
mod fields;
mod steps;

pub use catalogue::take_untranslated;
pub use fields::{choice_label, component_label, component_tip, field_label, field_tip, group_label, path_label};

use serde::{Deserialize, Serialize};
use std::cell::Cell;
use std::fmt::Display;

/// One that the interface comes in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Language {
    /// As the source has it.
    English,
    /// From `zh_CN.po`.
    SimplifiedChinese,
}

thread_local! {
    /// Each editor sets it as its frame begins.
    static CURRENT: Cell<Language> = const { Cell::new(Language::English) };
}

impl Language {
    pub(super) fn of_system() -> Self {
        Self::best_for(sys_locale::get_locales())
    }

    /// The first that there is of some BCP 47 tags, such as `zh-Hans-CN`.
    fn best_for(tags: impl IntoIterator<Item = String>) -> Self {
        let known = |tag: String| match tag.split('-').next()? {
            "zh" => Some(Self::SimplifiedChinese),
            "en" => Some(Self::English),
            _ => None,
        };
        tags.into_iter().find_map(known).unwrap_or(Self::English)
    }

    pub(super) fn make_current(self) {
        CURRENT.set(self);
    }
}

pub fn tr(english: &'static str) -> &'static str {
    tr_in("", english)
}

/// For a word with several meanings. `context` is the catalogue's `msgctxt`.
pub fn tr_in<'a>(context: &'static str, english: &'a str) -> &'a str {
    match CURRENT.get() {
        Language::SimplifiedChinese if !english.is_empty() => catalogue::chinese(context, english),
        _ => english,
    }
}

/// As `format!`, but each placeholder must be passed by name: `tr!("{file} has {count}", file, count = 2)`.
macro_rules! translate {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($english:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        // The compiler checks the names; `concat!` keeps it from capturing one that was not passed.
        _ = format_args!(concat!($english) $(, $name = "")*);
        $crate::app::words::fill(
            $crate::app::words::tr($english),
            &[$((stringify!($name), &$crate::app::words::tr!(@value $name $($value)?))),*],
        )
    }};
}
pub(crate) use translate as tr;

/// In one pass, since a value may have braces of its own.
pub fn fill(pattern: &str, values: &[(&str, &dyn Display)]) -> String {
    let piece = |(index, piece): (usize, &str)| match values.iter().find(|(name, _)| *name == piece) {
        Some((_, value)) if index % 2 == 1 => value.to_string(),
        _ => piece.to_owned(),
    };
    pattern.split(['{', '}']).enumerate().map(piece).collect()
}

/// What a shared widget shows. Only a literal is translated, so a user's text cannot be by mistake.
pub trait Words: Copy {
    fn words(&self) -> &str;
}

impl Words for &'static str {
    fn words(&self) -> &str {
        tr(self)
    }
}

impl Words for &String {
    fn words(&self) -> &str {
        self
    }
}

/// A user's text, or one that is translated already.
#[derive(Clone, Copy)]
pub struct Verbatim<'a>(pub &'a str);

impl Words for Verbatim<'_> {
    fn words(&self) -> &str {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_known_language_of_the_system_is_taken() {
        let best = |tags: &str| Language::best_for(tags.split(' ').map(String::from));
        assert_eq!(best("fr-FR zh-Hans-CN en-US"), Language::SimplifiedChinese);
        assert_eq!(best("en-GB zh-CN"), Language::English);
        assert_eq!(best("C"), Language::English);
    }

    #[test]
    fn a_value_is_never_taken_for_a_placeholder() {
        assert_eq!(fill("{b}a{a}", &[("a", &1), ("b", &"{a}")]), "{a}a1");
    }
}
