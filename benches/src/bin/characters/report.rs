//! Prints the results as Markdown tables.

use std::time::Duration;

use crate::job::{CHARACTERS, Contender, Job};

pub fn print_header(title: &str) {
    println!("\n### {title}\n");
    println!("| Rig | Runtime | ms a frame | ns a joint | Multiple of the first | Worst error, mm | Clips, kB |");
    println!("|---|---|--:|--:|--:|--:|--:|");
}

pub fn print_rows(job: &Job, contenders: &[Box<dyn Contender>], frame_times: &[Duration], errors: &[f64]) {
    let mut label = format!("{}, {} joints", job.rig.file.name, job.rig.joints.len());
    for ((contender, time), error) in contenders.iter().zip(frame_times).zip(errors) {
        let frame_ms = time.as_secs_f64() * 1e3;
        let joint_ns = time.as_secs_f64() * 1e9 / (CHARACTERS * job.rig.joints.len()) as f64;
        let multiple = time.div_duration_f64(frame_times[0]);
        let memory = contender.clip_bytes().map_or(String::new(), |bytes| format!("{:.1}", bytes as f64 / 1e3));
        let (rig, name) = (std::mem::take(&mut label), contender.name());
        println!("| {rig} | {name} | {frame_ms:.3} | {joint_ns:.1} | {multiple:.2} | {error:.3} | {memory} |");
    }
}
