//! Following the rename of a state or variable, wherever a script's own words show that one is meant.

use myrio_runtime::GraphName;

const STATE_HOOKS: [&str; 4] = ["state_enter", "state_update", "state_exit", "state_finished"];

/// The name of the first parameter of the state hook that `before` ends in.
fn state_parameter(before: &str) -> Option<&str> {
    let (_, function) = before.rsplit_once("fn ")?;
    let (name, rest) = function.split_once('(')?;
    STATE_HOOKS.contains(&name.trim()).then(|| rest.split([',', ')']).next())?.map(str::trim)
}

fn ends_in_word(text: &str, word: &str) -> bool {
    text.trim_end()
        .strip_suffix(word)
        .is_some_and(|rest| !rest.ends_with(|last: char| last.is_alphanumeric() || last == '_'))
}

/// `before` and `after` are the source on each side of a string in quotes.
fn is_meant(kind: GraphName, before: &str, after: &str) -> bool {
    let is_given_to = |methods: &[&str]| {
        before
            .trim_end()
            .strip_suffix('(')
            .is_some_and(|call| methods.iter().any(|method| call.trim_end().ends_with(method)))
    };
    if kind == GraphName::Variable {
        return is_given_to(&[".set", ".get", ".fire"]);
    }
    let is_state = |text: &str| {
        text.trim_end().ends_with(".state") || state_parameter(before).is_some_and(|name| ends_in_word(text, name))
    };
    let compared = ["==", "!="].into_iter().find_map(|sign| before.trim_end().strip_suffix(sign));
    let is_case = after.trim_start().starts_with("=>")
        || (after.trim_start().starts_with('|') && !after.trim_start().starts_with("||"));
    let switched = || Some(before.rsplit_once("switch ")?.1.split_once('{')?.0);
    is_given_to(&[".cross_fade", ".travel"])
        || compared.or_else(|| switched().filter(|_| is_case)).is_some_and(is_state)
}

pub(crate) fn rename(source: &str, kind: GraphName, rename: &dyn Fn(&str) -> Option<String>) -> String {
    let (mut renamed, mut copied) = (String::new(), 0);
    let quotes: Vec<_> = source.match_indices('"').map(|(offset, _)| offset).collect();
    for &[open, close] in quotes.array_windows() {
        if let Some(new) =
            rename(&source[open + 1..close]).filter(|_| is_meant(kind, &source[..open], &source[close + 1..]))
        {
            renamed.extend([&source[copied..=open], &new.replace('\\', "\\\\").replace('"', "\\\"")]);
            copied = close;
        }
    }
    renamed + &source[copied..]
}
