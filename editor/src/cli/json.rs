use myrio_runtime::{Flicks, TraceLine, Value, World};
use std::io::{self, Write};

pub fn write(out: &mut impl Write, line: &TraceLine) -> io::Result<()> {
    writeln!(out, "{}", serde_json::to_string(line)?)
}

pub fn write_watched(
    out: &mut impl Write,
    world: &World,
    time: Flicks,
    [id, field]: [&str; 2],
    value: Value,
) -> io::Result<()> {
    write(out, &TraceLine::new(time, (id.into(), "watch", field.into()), world.with_names(value)))
}

pub fn write_events(out: &mut impl Write, world: &World) -> io::Result<()> {
    world.named_events().try_for_each(|event| write(out, &event.into()))
}
