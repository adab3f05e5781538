//! What several crates' tests share: their settings, and running one in a process of its own.
#![allow(dead_code, reason = "no crate uses it all")]

use std::{ffi::OsString, process::Command};

const IS_CAPPED: &str = "MYRIO_TEST_IS_CAPPED";

/// A number from the environment, with which `scripts/soak` makes a seeded test long.
pub fn setting(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |number| number.parse().expect(name))
}

/// The program and arguments that run the calling test alone.
pub fn this_test() -> [OsString; 5] {
    let (program, test) = (std::env::current_exe().unwrap(), std::thread::current().name().unwrap().into());
    [program.into(), test, "--exact".into(), "--include-ignored".into(), "--nocapture".into()]
}

/// Runs the calling test again under caps on memory and processor time, where this call does the `work`.
pub fn capped(mebibytes: u64, seconds: u64, work: impl FnOnce()) {
    if std::env::var_os(IS_CAPPED).is_some() {
        return work();
    }
    let script = format!("ulimit -c 0 && ulimit -v {} && ulimit -t {seconds} && exec \"$@\"", mebibytes << 10);
    let mut command = Command::new("sh");
    command.args(["-c", &script, "sh"]).args(this_test());
    // Each thread's own arena would take 64 MiB of the addresses.
    let output = command.env(IS_CAPPED, "1").env("MALLOC_ARENA_MAX", "1").output().unwrap();
    let [out, err] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    let last_lines: Vec<_> = err.lines().skip(err.lines().count().saturating_sub(40)).collect();
    assert!(
        output.status.success() && out.contains(" 1 passed"),
        "{}\n{out}\n{}",
        output.status,
        last_lines.join("\n")
    );
    print!("{out}");
}
