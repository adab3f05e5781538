//! A peer that is a program of its own. `docs/performance/characters.md` describes the lines that it reads and writes.

use std::{
    fmt::Display,
    io::{BufRead, BufReader, BufWriter, Write},
    path::Path,
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
    time::Duration,
};

use crate::{
    Result,
    job::{CHARACTERS, Contender, Job, WEIGHTS},
    rig::{Property, seconds},
};

pub struct Outside {
    name: String,
    clip_bytes: usize,
    metres_per_unit: f32,
    program: Child,
    requests: BufWriter<ChildStdin>,
    replies: BufReader<ChildStdout>,
}

impl Outside {
    pub fn new(job: &Job, path: &Path) -> Result<Self> {
        let started = Command::new(path).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut program = started.map_err(|error| format!("{}: {error}", path.display()))?;
        let requests = BufWriter::new(program.stdin.take().ok_or("no standard input")?);
        let replies = BufReader::new(program.stdout.take().ok_or("no standard output")?);
        let metres_per_unit = job.rig.file.metres_per_unit;
        let mut peer = Self { name: String::new(), clip_bytes: 0, metres_per_unit, program, requests, replies };
        describe(job, &mut peer.requests)?;
        let reply = peer.ask("start")?;
        let (bytes, name) = reply.split_once(' ').ok_or("a peer must answer `start` with its bytes and its name")?;
        (peer.name, peer.clip_bytes) = (name.into(), bytes.parse()?);
        Ok(peer)
    }

    fn ask(&mut self, request: &str) -> Result<String> {
        writeln!(self.requests, "{request}")?;
        self.requests.flush()?;
        Ok((&mut self.replies).lines().next().ok_or("the peer has stopped")??)
    }

    fn ask_for_numbers(&mut self, request: &str) -> Vec<f64> {
        let reply = self.ask(request).expect("the peer answers");
        reply.split_whitespace().map(|word| word.parse().expect("the peer answers with numbers")).collect()
    }
}

impl Contender for Outside {
    fn name(&self) -> &str {
        &self.name
    }

    fn play(&mut self, steps: &[i64]) -> Duration {
        let request = format!("play {} {}", steps.len(), words(steps.iter().copied().map(seconds)));
        Duration::from_secs_f64(self.ask_for_numbers(&request)[0])
    }

    fn joint_positions(&mut self, character: usize) -> Vec<[f32; 3]> {
        let numbers = self.ask_for_numbers(&format!("pose {character}"));
        numbers.as_chunks().0.iter().map(|metres| metres.map(|axis| axis as f32 / self.metres_per_unit)).collect()
    }

    fn clip_bytes(&self) -> Option<usize> {
        Some(self.clip_bytes)
    }
}

impl Drop for Outside {
    fn drop(&mut self) {
        let _ = self.program.kill().and_then(|()| self.program.wait());
    }
}

fn words(numbers: impl IntoIterator<Item = impl Display>) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(" ")
}

fn describe(job: &Job, out: &mut impl Write) -> Result<()> {
    let in_metres = |property, numbers: &[f32]| {
        let factor = if property == Property::Translation { job.rig.file.metres_per_unit } else { 1.0 };
        words(numbers.iter().map(|number| number * factor))
    };
    for joint in &job.rig.joints {
        let rest = [Property::Translation, Property::Rotation, Property::Scale].map(|it| in_metres(it, joint.rest(it)));
        writeln!(out, "joint {} {}", joint.parent.map_or(-1, |parent| parent as i64), words(rest))?;
    }
    for (index, clip) in job.rig.clips.iter().enumerate() {
        writeln!(out, "clip {} {}", clip.duration, seconds(job.cycle(index)))?;
        for channel in &clip.channels {
            write!(out, "channel {} {:?} {:?} ", channel.joint, channel.property, channel.interpolation)?;
            let values = in_metres(channel.property, &channel.values);
            writeln!(out, "{} {} {values}", channel.times.len(), words(&channel.times))?;
        }
    }
    for layer in &job.layers {
        let weights = (0..job.rig.joints.len()).map(|joint| if job.covers(layer, joint) { layer.weight } else { 0.0 });
        writeln!(out, "layer {} {} {}", if layer.adds { "Additive" } else { "Override" }, layer.clip, words(weights))?;
    }
    for character in 0..CHARACTERS {
        let pair = job.pair_of(character);
        let clips = pair.into_iter().chain(job.layers.iter().map(|layer| layer.clip));
        let times = clips.map(|clip| job.time_in(clip, character, 0));
        writeln!(out, "character {} {} {}", words(pair), words(WEIGHTS), words(times))?;
    }
    Ok(())
}
