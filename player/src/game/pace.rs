//! How much of a frame may go to opening scenes.

const SECONDS_A_FRAME: f64 = 0.002;

/// Seconds since any fixed moment.
pub type Clock = fn() -> f64;

/// Without a clock, it never runs out.
#[derive(Default)]
pub(super) struct Budget(Option<(Clock, f64)>);

impl Budget {
    pub fn for_a_frame(clock: Option<Clock>) -> Self {
        Self(clock.map(|clock| (clock, clock() + SECONDS_A_FRAME)))
    }

    pub fn is_spent(&self) -> bool {
        self.0.is_some_and(|(clock, deadline)| clock() >= deadline)
    }
}
