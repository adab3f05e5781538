//! Prints the results as a Markdown table.

use std::time::Duration;

use crate::{
    job::{CHARACTERS, Contender},
    rig::Rig,
};

pub fn print_header() {
    println!("| Rig | Runtime | ms a frame | ns for each joint and frame | Multiple of the first |");
    println!("|---|---|--:|--:|--:|");
}

pub fn print_rows(rig: &Rig, contenders: &[Box<dyn Contender>], frame_times: &[Duration]) {
    let [first, second] = &rig.clips;
    let label = format!("{}, {} joints, {} + {}", rig.name, rig.joints.len(), first.name, second.name);
    for (contender, time) in contenders.iter().zip(frame_times) {
        let frame_ms = time.as_secs_f64() * 1e3;
        let joint_ns = time.as_secs_f64() * 1e9 / (CHARACTERS * rig.joints.len()) as f64;
        let multiple = time.div_duration_f64(frame_times[0]);
        println!("| {label} | {} | {frame_ms:.2} | {joint_ns:.1} | {multiple:.2}× |", contender.name());
    }
}
