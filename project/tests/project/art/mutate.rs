//! Damage that keeps to a file's structure, so that it gets past the parser to the code behind.

use fastrand::Rng;
use serde_json::{Value as Json, json};

const NUMBERS: [&str; 20] = [
    "0",
    "0",
    "-0.0",
    "-1",
    "1",
    "2",
    "3",
    "0.5",
    "1e-9",
    "1e-40",
    "255",
    "65536",
    "999999",
    "-999999",
    "2147483648",
    "4294967295",
    "18446744073709551615",
    "3e38",
    "-3e38",
    "1e300",
];
const NOT_NUMBERS: [&str; 5] = ["NaN", "inf", "-inf", "", "true"];
const WORDS_OF_BYTES: [u32; 9] =
    [0, 1, 0xffff, 0x7fff_ffff, u32::MAX, 0x7f80_0000, 0x7f7f_ffff, 0xff7f_ffff, 0xbf80_0000];

fn pick<T: Clone>(random: &mut Rng, items: &[T]) -> T {
    items[random.usize(..items.len())].clone()
}

/// The file with one change, and what that was.
pub fn mutate(random: &mut Rng, bytes: Vec<u8>) -> (Vec<u8>, String) {
    if bytes.len() < 24 {
        (bytes, "nothing".into())
    } else if random.u8(..40) == 0 {
        let length = random.usize(..bytes.len());
        (bytes[..length].into(), format!("cut at {length}"))
    } else if bytes.starts_with(b"glTF") && random.bool() {
        in_glb(random, bytes)
    } else if let Ok(mut json) = serde_json::from_slice::<Json>(&bytes) {
        let change = in_json(random, &mut json);
        (json.to_string().into(), change)
    } else {
        match std::str::from_utf8(&bytes) {
            Ok(text) if !text.contains('\0') => in_text(random, text),
            _ => in_bytes(random, bytes),
        }
    }
}

fn in_glb(random: &mut Rng, bytes: Vec<u8>) -> (Vec<u8>, String) {
    let length = u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
    let Some((text, rest)) = bytes[20..].split_at_checked(length) else { return in_bytes(random, bytes) };
    let (mut text, change) = mutate(random, text.into());
    text.resize(text.len().next_multiple_of(4), b' ');
    let lengths = [20 + text.len() + rest.len(), text.len()].map(|length| (length as u32).to_le_bytes());
    ([&bytes[..8], lengths.as_flattened(), b"JSON", &text, rest].concat(), change)
}

/// Half of the time near the start, where the headers are.
fn in_bytes(random: &mut Rng, mut bytes: Vec<u8>) -> (Vec<u8>, String) {
    let reach = if random.bool() { bytes.len().min(256) } else { bytes.len() };
    let (at, word) = (random.usize(..reach - 3), pick(random, &WORDS_OF_BYTES).to_le_bytes());
    let (at, new) = match random.u8(..3) {
        0 => (at, vec![random.u8(..)]),
        1 => (at & !1, word[..2].into()),
        _ => (at & !3, word.into()),
    };
    bytes[at..][..new.len()].copy_from_slice(&new);
    (bytes, format!("{new:x?} at {at}"))
}

/// For atlases, XML and SVG.
fn in_text(random: &mut Rng, text: &str) -> (Vec<u8>, String) {
    let mut lines: Vec<_> = text.split_inclusive(['\n', '>']).map(String::from).collect();
    let (at, other) = (random.usize(..lines.len()), random.usize(..lines.len()));
    let digits: Vec<_> = lines[at].match_indices(|letter: char| letter.is_ascii_digit()).map(|(at, _)| at).collect();
    let change = match random.u8(..8) {
        0 => format!("without {:?}", lines.remove(at)),
        1 => {
            lines.insert(other, lines[at].clone());
            format!("line {at} again at {other}")
        }
        2.. if !digits.is_empty() => {
            let start = pick(random, &digits);
            let rest = lines[at][start..].trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '.');
            let number = pick(random, &[&NUMBERS[..], &NOT_NUMBERS].concat());
            lines[at] = format!("{}{number}{rest}", &lines[at][..start]);
            format!("{:.200}", lines[at].trim())
        }
        _ => {
            lines.swap(at, other);
            format!("lines {at} and {other} swapped")
        }
    };
    (lines.concat().into(), change)
}

/// Going down from the root gives short lists of settings as much of a chance as long lists of numbers.
fn any_place(random: &mut Rng, mut json: &Json) -> String {
    let mut place = String::new();
    loop {
        let (key, inner) = match json {
            Json::Array(items) if !items.is_empty() => {
                let index = random.usize(..items.len());
                (index.to_string(), &items[index])
            }
            Json::Object(entries) if !entries.is_empty() => {
                // Of two, the one with more in it.
                let two = [(); 2].map(|()| entries.iter().nth(random.usize(..entries.len())).unwrap());
                let (key, inner) = two.into_iter().max_by_key(|(_, it)| it.is_array() || it.is_object()).unwrap();
                (key.replace('~', "~0").replace('/', "~1"), inner)
            }
            _ => return place,
        };
        (place, json) = (format!("{place}/{key}"), inner);
        if random.u8(..14) == 0 {
            return place;
        }
    }
}

fn in_json(random: &mut Rng, json: &mut Json) -> String {
    let (place, elsewhere) = (any_place(random, json), any_place(random, json));
    let stranger = json.pointer(&elsewhere).unwrap().clone();
    let value = json.pointer_mut(&place).unwrap();
    match (&mut *value, random.u8(..8)) {
        (Json::Number(_), ..6) => *value = serde_json::from_str(pick(random, &NUMBERS)).unwrap(),
        (Json::Bool(flag), ..6) => *flag = !*flag,
        (Json::Array(items), action @ ..6) if !items.is_empty() => {
            let (one, other) = (random.usize(..items.len()), random.usize(..items.len()));
            match action {
                0 | 1 => _ = items.remove(one),
                2 | 3 => items.insert(other, items[one].clone()),
                4 => items.swap(one, other),
                _ => items.truncate(one),
            }
        }
        (Json::Object(entries), ..5) if !entries.is_empty() => {
            let key = entries.keys().nth(random.usize(..entries.len())).unwrap().clone();
            entries.shift_remove(&key);
        }
        (_, ..7) => *value = stranger,
        _ => {
            *value = pick(random, &[json!(null), json!([]), json!({}), json!(""), json!("NaN"), json!(true), json!(0)])
        }
    }
    format!("{place} = {:.200}", value.to_string())
}
