//! Running a test in a process of its own, with caps on its memory and its processor time.

use std::process::Command;

const IS_CAPPED: &str = "MYRIO_TEST_IS_CAPPED";

/// Runs the calling test again under the caps, where this call does the `work`.
pub fn capped(mebibytes: u64, seconds: u64, work: impl FnOnce()) {
    if std::env::var_os(IS_CAPPED).is_some() {
        return work();
    }
    let script = format!("ulimit -c 0 && ulimit -v {} && ulimit -t {seconds} && exec \"$@\"", mebibytes << 10);
    let mut command = Command::new("sh");
    command.args(["-c", &script, "sh"]).arg(std::env::current_exe().unwrap());
    command.args([std::thread::current().name().unwrap(), "--exact", "--include-ignored", "--nocapture"]);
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
