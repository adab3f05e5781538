//! Choosing which patches a start uses, and falling back to the last that were good.

use crate::patch::Release;
use crate::{content_hash, gathered};
use myrio_runtime::Result;
use myrio_runtime::part;
use std::collections::BTreeMap;

/// Starts that neither ended cleanly nor ran well, after which those patches are given up.
const MOST_CRASHES: u32 = 2;
const MOST_SUSPECTS: usize = 8;

/// What is remembered between starts. Store [`Launch::record`] after every call that takes `&mut self`.
#[derive(Default)]
pub struct Launch {
    /// The names of the patches that last ran well.
    good: Vec<String>,
    /// By a hash of some patches, how many starts with them are not accounted for.
    suspects: BTreeMap<String, u32>,
    running: Option<(Vec<String>, String)>,
}

impl Launch {
    /// How long a game must have played for its patches to count as good.
    pub const PROOF_SECONDS: f64 = 5.0;

    /// What cannot be read of a record is forgotten.
    pub fn new(record: &str) -> Self {
        if !part::patches() {
            return Self::default();
        }
        let lines = |word| record.lines().filter_map(move |line| line.strip_prefix(word));
        let suspect =
            |line: &str| line.split_once(' ').and_then(|(hash, count)| Some((hash.into(), count.parse().ok()?)));
        Self {
            good: lines("good ").map(String::from).collect(),
            suspects: gathered(lines("suspect ").filter_map(suspect)),
            running: None,
        }
    }

    /// The text to store, and to give [`Launch::new`] at the next start.
    pub fn record(&self) -> String {
        let good = self.good.iter().map(|name| format!("good {}\n", name.replace('\n', "")));
        good.chain(self.suspects.iter().map(|(hash, count)| format!("suspect {hash} {count}\n"))).collect()
    }

    /// The lists of patches to try, in order. Any but the first is safe mode, and the last is always empty.
    pub fn candidates(&self, wanted: &[String]) -> Vec<Vec<String>> {
        let mut lists = vec![wanted.to_vec()];
        lists.extend([self.good.clone(), Vec::new()].into_iter().filter(|_| !wanted.is_empty()));
        lists.dedup();
        lists
    }

    /// From here the start counts as a crash, until [`Launch::ran_well`] or [`Launch::ended`].
    pub fn begin(&mut self, manifest: &[u8], names: &[String], patches: &[Vec<u8>]) -> Result<Release> {
        self.ended();
        let release = Release::new(manifest, names.iter().map(String::as_str).zip(patches.iter().map(Vec::as_slice)))?;
        if !names.is_empty() && part::patches() {
            let hash = content_hash(patches.iter().map(|patch| content_hash(patch)).collect::<String>().as_bytes());
            if self.suspects.len() >= MOST_SUSPECTS && !self.suspects.contains_key(&hash) {
                self.suspects.pop_first();
            }
            let crashes = self.suspects.entry(hash.clone()).or_default();
            if *crashes >= MOST_CRASHES {
                return Err(format!("{}: the game crashed at start {crashes} times with it", names.join(", ")).into());
            }
            *crashes += 1;
            self.running = Some((names.to_vec(), hash));
        }
        Ok(release)
    }

    /// Call it after [`Launch::PROOF_SECONDS`] of play. This start's patches become those that safe mode returns to.
    pub fn ran_well(&mut self) {
        if let Some((names, hash)) = self.running.take()
            && part::patches()
        {
            self.good = names;
            self.suspects.remove(&hash);
        }
    }

    /// The start failed or was closed, and did not crash.
    pub fn ended(&mut self) {
        if !part::patches() {
            return;
        }
        if let Some(crashes) = self.running.take().and_then(|(_, hash)| self.suspects.get_mut(&hash)) {
            *crashes = crashes.saturating_sub(1);
        }
        self.suspects.retain(|_, crashes| *crashes > 0);
    }
}
