//! Seeded damage to text and to binary data.

use fastrand::Rng;
use std::ops::Range;

const NUMBERS: [&str; 16] = [
    "0",
    "1",
    "2",
    "-1",
    "7",
    "255",
    "65536",
    "4294967295",
    "9223372036854775807",
    "-9223372036854775808",
    "0.0001",
    "1e-300",
    "1e30",
    "-1e300",
    "inf",
    "NaN",
];
const SIGNS: [&str; 12] = ["(", ")", "[", "]", "!", "&&", "||", "<=", "\"", ",", "-", "树"];

fn pick<T: Clone>(random: &mut Rng, items: &[T]) -> T {
    items[random.usize(..items.len())].clone()
}

/// The runs of letters, digits and what else numbers and paths have.
fn words(text: &[u8]) -> Vec<Range<usize>> {
    let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || b"._-/#".contains(byte);
    let mut end = 0;
    let runs = text.chunk_by(|one, other| is_part(one) == is_part(other)).map(|run| {
        end += run.len();
        end - run.len()..end
    });
    runs.filter(|run| is_part(&text[run.start])).collect()
}

/// From `start` past the next comma that is outside any brackets opened on the way.
fn item(text: &[u8], start: usize) -> Range<usize> {
    let mut depth = 0;
    let length = text[start..].iter().position(|byte| {
        depth += i32::from(b"([{".contains(byte)) - i32::from(b")]}".contains(byte));
        depth < 0 || (depth == 0 && *byte == b',')
    });
    start..length.map_or(text.len(), |length| start + length + usize::from(depth == 0))
}

pub fn text(random: &mut Rng, text: &mut Vec<u8>) {
    for _ in 0..pick(random, &[1, 1, 2, 3]) {
        let words = words(text);
        let (numbers, names): (Vec<_>, Vec<_>) =
            words.iter().cloned().partition(|it| text[it.end - 1].is_ascii_digit());
        let quoted = Vec::from_iter(names.iter().filter(|it| text.get(it.end) == Some(&b'"')).cloned());
        let openings = Vec::from_iter((1..text.len()).filter(|at| b"[,".contains(&text[at - 1])));
        let anywhere = random.usize(..=text.len());
        let (range, new) = match random.u8(..12) {
            0..5 if !numbers.is_empty() => (pick(random, &numbers), pick(random, &NUMBERS).into()),
            5..7 if !quoted.is_empty() => (pick(random, &quoted), text[pick(random, &quoted)].to_vec()),
            7..10 if !openings.is_empty() => {
                let item = item(text, pick(random, &openings));
                (item.clone(), text[item].repeat(pick(random, &[0, 0, 2, 2, 30])))
            }
            _ if random.bool() && !words.is_empty() => (pick(random, &words), text[pick(random, &words)].to_vec()),
            _ => (anywhere..anywhere, pick(random, &SIGNS).repeat(pick(random, &[1, 1, 2, 70, 5000])).into()),
        };
        text.splice(range, new);
    }
}

pub fn binary(random: &mut Rng, bytes: &mut Vec<u8>) {
    for _ in 0..pick(random, &[1, 1, 1, 2, 4]) {
        let Some(at) = random.choice(0..bytes.len()) else { return };
        let varint = bytes[at..].iter().take_while(|byte| **byte >= 0x80).count() + 1;
        let (length, new) = match random.u8(..12) {
            0..2 => (1, vec![bytes[at] ^ 1 << random.u8(..8)]),
            2..4 => (1, vec![bytes[at].wrapping_add(pick(random, &[1, 2, 254, 255]))]),
            4 => (1, vec![random.u8(..16)]),
            5..8 => {
                let any = random.u64(..) >> random.u8(..64);
                let edges = [0, 1, 127, 65535, u32::MAX.into(), u64::MAX - 1, u64::MAX, any, any, any];
                (varint, postcard::to_allocvec(&pick(random, &edges)).unwrap())
            }
            8 => (4, pick(random, &[f32::NAN, f32::INFINITY, f32::MAX, -1e9, 0.0, 1e-40]).to_le_bytes().into()),
            9 => (8, pick(random, &[f64::NAN, f64::INFINITY, f64::MAX, -1e18, 0.0, 1e-300]).to_le_bytes().into()),
            10 => (random.usize(1..9), Vec::new()),
            _ => (0, bytes[at..bytes.len().min(at + random.usize(1..9))].repeat(pick(random, &[1, 2, 20_000]))),
        };
        bytes.splice(at..bytes.len().min(at + length), new);
    }
}
