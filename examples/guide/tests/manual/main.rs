//! The manual's links lead somewhere, and its examples work.

mod links;
mod page;
mod rhai;
mod rust;
