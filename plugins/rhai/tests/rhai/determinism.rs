//! The runtime's random games, played by Rhai scripts.

use crate::scenario::Scripts;
use crate::stage::{registry, with_script};

const DRIVER: &str = r#"
    const CHANCE = 0.03;
    let seen = number(0).hidden();
    let sparks = list(entity());

    fn start() { this.every(0.37, "spark"); }
    fn spark() { this.sparks.push(instantiate("spark", this.entity)); }
    fn hit() { this.entity.fire("hit"); }

    fn update(seconds) {
        this.seen += sin(this.entity.world_position.length()) + 1;
        let prop = find("prop");
        prop.position.x += random(-1, 1) * seconds;
        if random() < CHANCE { this.entity.fire("go"); }
    }

    fn state_enter(state) {
        emit(state, this.entity.position);
        if state == "S3" { this.entity.set("b", this.seen > 50); }
    }

    fn state_exit(state) { this.entity.position.y += 1; }
    fn state_finished(state) { this.entity.cross_fade("S1", 0.3); }
    fn clip_event(name) { this.after(0.1, "hit"); }
    fn detector(name) { let land = find("land"); land.Terrain.speed = random(200, 700); }

    fn message(name, value) {
        let spark = this.sparks.pop();
        if spark != () { spark.invoke("fade"); }
        if value == 0 { this.cancel("hit"); }
    }
"#;

const SPARK: &str = r#"
    fn start() { this.after(random(0.1, 1.1), "fade"); }
    fn fade() {
        emit("faded", [time(), this.entity.scale.x]);
        this.entity.destroy();
    }
"#;

fn scripts(cases: u32) -> Scripts {
    let add_to = |bundle| with_script(with_script(bundle, "driver.rhai", DRIVER), "spark.rhai", SPARK);
    Scripts { registry: registry(), add_to, cases }
}

#[test]
fn step_size_changes_nothing() {
    scripts(24).check_that_step_size_changes_nothing();
}

#[test]
fn a_restored_world_plays_on_the_same() {
    scripts(64).check_that_a_restored_world_plays_on_the_same();
}
