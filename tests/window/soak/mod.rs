//! Seeded runs that are short here, and long under `scripts/soak`.

mod kills;
mod monkey;
