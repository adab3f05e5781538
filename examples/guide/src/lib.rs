//! Has rustdoc compile the Rust blocks of pages whose blocks stand alone.

#![cfg(doctest)]

#[doc = include_str!("../../../docs/scripting.md")]
mod scripting {}

#[doc = include_str!("../../../docs/teams.md")]
mod teams {}
