//! The error of reading RON. It is empty, which shrinks the code that serde derives, and its words are kept aside.

use crate::part;
use std::cell::Cell;
use std::fmt::{self, Display};

thread_local! {
    static CAUSE: Cell<Option<String>> = const { Cell::new(None) };
}

#[derive(Debug)]
pub(super) struct Failure;

pub(super) type Result<T = ()> = std::result::Result<T, Failure>;

pub(super) fn mismatch() -> Failure {
    Failure::because("the value is of the wrong kind".into())
}

impl Failure {
    /// The first cause is the one that counts. The others only pass it on.
    fn because(cause: String) -> Self {
        CAUSE.set(CAUSE.take().or(Some(cause)));
        Self
    }

    /// A player without checks reads only what export wrote, so it need not say what is wrong with the syntax.
    pub fn of_parser(error: impl Display) -> Self {
        Self::because(if part::checks() { error.to_string() } else { "it is cut short or damaged".into() })
    }

    pub fn for_parser<E: serde::de::Error>(self) -> E {
        E::custom(self)
    }

    pub fn into_cause(self) -> String {
        CAUSE.take().unwrap_or_default()
    }
}

impl Display for Failure {
    fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result {
        Ok(())
    }
}

impl std::error::Error for Failure {}

impl serde::de::Error for Failure {
    fn custom<T: Display>(cause: T) -> Self {
        Self::because(cause.to_string())
    }
}
