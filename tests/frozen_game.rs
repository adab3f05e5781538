//! The recording in `tests/frozen/game`. The player's own tests read the rest of that folder.

use crate::support::Folder;
use std::path::Path;

#[test]
fn the_frozen_recording_replays() {
    let folder = Folder::copy_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/frozen/game/source"));
    assert!(folder.run("test .").exits(0).out.contains("jump.test.ron: ok"));
}
