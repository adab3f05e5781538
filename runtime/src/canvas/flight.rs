//! Particles in closed form. Each follows from its number and its age, so none is stored and none is stepped.

use super::{Particles, Source};
use crate::{Color, world::next_random};
use glam::DVec2;
use std::f64::consts::TAU;

/// Of the stream, and again of the bursts. Past it, births are spaced further apart.
const MOST_ALIVE: f64 = 2000.0;

/// One spell of emission, seen at one moment.
pub(crate) struct Flight<'a> {
    pub settings: &'a Particles,
    pub seed: u64,
    /// In seconds since it began.
    pub now: f64,
    /// When it stopped, or else `now`.
    pub until: f64,
    /// What an Anchor adds to a rectangular source.
    pub stretch: DVec2,
}

pub(crate) struct Particle {
    pub age: f64,
    pub position: DVec2,
    pub velocity: DVec2,
    /// In radians.
    pub angle: f64,
    pub size: f64,
    pub color: Color,
}

impl Flight<'_> {
    /// The oldest of the stream first, and then of the bursts.
    pub fn particles(&self) -> impl Iterator<Item = Particle> {
        self.stream().chain(self.bursts()).filter_map(|(birth, dice)| self.particle(self.now - birth, dice))
    }

    /// The numbers of the periods in which the living may have been born.
    fn periods(&self, period: f64) -> impl Iterator<Item = i64> + use<> {
        let first = ((self.now - self.settings.lifetime) / period).floor() as i64;
        let periods = if self.settings.prewarm { first } else { first.max(0) }..=(self.until / period).floor() as i64;
        periods.take(MOST_ALIVE as usize + 2)
    }

    /// The state of one particle's own random numbers.
    fn dice(&self, period: i64, member: i64) -> u64 {
        let mut state = self.seed ^ (period as u64).wrapping_mul(0xd1b5_4a32_d192_ed03);
        next_random(&mut state).to_bits() ^ (member as u64).wrapping_mul(0x8cb9_2ba7_2f3d_8dd7)
    }

    fn stream(&self) -> impl Iterator<Item = (f64, u64)> {
        let period = (1.0 / self.settings.rate).max(self.settings.lifetime / MOST_ALIVE);
        let births = self.periods(period).filter(move |_| period.is_finite()).map(move |number| {
            let mut dice = self.dice(number, -1);
            ((number as f64 + next_random(&mut dice)) * period, dice)
        });
        births.filter(|(birth, _)| *birth <= self.until)
    }

    fn bursts(&self) -> impl Iterator<Item = (f64, u64)> {
        let Particles { burst, burst_every, lifetime, .. } = *self.settings;
        let count = burst.min(MOST_ALIVE as i64);
        let (period, repeats) = (burst_every.max(lifetime * count as f64 / MOST_ALIVE), burst_every > 0.0);
        let numbers = repeats.then(|| self.periods(period)).into_iter().flatten().chain((!repeats).then_some(0));
        numbers
            .flat_map(move |number| (0..count).map(move |member| (number as f64 * period, self.dice(number, member))))
    }

    fn particle(&self, age: f64, mut dice: u64) -> Option<Particle> {
        let (settings, mut roll) = (self.settings, || next_random(&mut dice));
        let [lifetime, speed, size] =
            [settings.lifetime, settings.speed, 1.0].map(|most| most * (1.0 - settings.variety * roll()));
        let life = Some(age / lifetime).filter(|life| (0.0..1.0).contains(life))?;
        let start = match (settings.source, roll(), roll()) {
            (Source::Point, ..) => DVec2::ZERO,
            (Source::Disc { radius }, turn, out) => DVec2::from_angle(turn * TAU) * radius * out.sqrt(),
            (Source::Ring { radius }, turn, _) => DVec2::from_angle(turn * TAU) * radius,
            (Source::Rectangle { size }, x, y) => (DVec2::new(x, y) - 0.5) * (size + self.stretch).max(DVec2::ZERO),
        };
        let launch = DVec2::from_angle((settings.direction + settings.spread * (roll() - 0.5)).to_radians()) * speed;
        let (coasted, fallen) = travel(settings.drag, age);
        let (phase, pace) = (roll() * TAU, 1.0 + roll());
        let sway = settings.sway * (libm::sin(phase + age * pace) - libm::sin(phase));
        let ramp = |part: f64, over: f64| if part < over { part / over } else { 1.0 };
        let mix = |from: f64, to: f64| from + (to - from) * life;
        let mut color = [0, 1, 2, 3].map(|channel| mix(settings.color.0[channel], settings.end_color.0[channel]));
        color[3] *= ramp(life, settings.fade_in) * ramp(1.0 - life, settings.fade_out);
        let first_angle = if settings.spin > 0.0 { roll() * TAU } else { 0.0 };
        Some(Particle {
            age,
            position: start + launch * coasted + settings.gravity * fallen + DVec2::X * sway,
            velocity: launch * (1.0 - settings.drag * coasted) + settings.gravity * coasted,
            angle: first_angle + (settings.spin * (roll() * 2.0 - 1.0) * age).to_radians(),
            size: size * mix(settings.size, settings.end_size),
            color: Color(color),
        })
    }
}

/// How far a unit of starting velocity, and a unit of acceleration, have carried it against the drag.
fn travel(drag: f64, age: f64) -> (f64, f64) {
    if drag < 1e-6 {
        return (age, age * age / 2.0);
    }
    let coasted = -libm::expm1(-drag * age) / drag;
    (coasted, (age - coasted) / drag)
}
