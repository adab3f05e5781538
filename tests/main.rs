//! End-to-end tests of the real binary and window.

mod check;
mod commands;
mod compressed;
mod costs;
mod dragonbones;
mod export;
mod files;
mod frames;
mod frozen_game;
mod game;
mod gameplay;
mod physics;
mod pixels;
mod poses;
mod recordings;
mod reference;
mod renderer;
mod rigs;
mod samples;
mod shipping;
mod skeletons;
mod support;
mod teams;
mod text;
mod traces;
mod window;
