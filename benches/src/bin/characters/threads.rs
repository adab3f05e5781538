//! Myriorama on one thread and on two, by the clock on the wall.

use std::time::Instant;

use crate::{
    Result,
    job::{Contender, Job, Kind},
    myriorama::Myriorama,
    rig::Rig,
    timing,
};

pub fn print_table(rigs: &[Rig]) -> Result<()> {
    println!("\n### Two threads\n");
    println!("| Rig | One thread, ms a frame | Two threads, ms a frame | Gain |");
    println!("|---|--:|--:|--:|");
    for rig in rigs {
        let job = Job::new(Kind::Fade, rig);
        let mut crowds = [Myriorama::new(&job, 1)?, Myriorama::new(&job, 2)?];
        let times = timing::least_frame_times(&job, &mut crowds, |crowd, steps| {
            let start = Instant::now();
            crowd.play(steps);
            start.elapsed()
        });
        let [one, two] = [0, 1].map(|crowd| times[crowd].as_secs_f64() * 1e3);
        println!("| {} | {one:.3} | {two:.3} | {:.2} |", rig.file.name, one / two);
    }
    Ok(())
}
