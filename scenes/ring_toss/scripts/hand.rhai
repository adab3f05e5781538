// Sways, aims and throws. The mark shows the spot of the table that a ring will come down on, wherever that has turned to by then.
let period = number(4.2).range(1, 20).unit("s").group("Sway").doc("From one side to the other and back.");
let sway = number(0.7).range(0, 2).unit("m").group("Sway").doc("How far the hand goes to each side.");
let reach = number(52).range(0, 90).unit("°").group("Sway").doc("How far round the table the mark goes to each side.");
let steady = number(0.3).range(0, 1).unit("s").group("Sway").doc("How long a press holds the aim, so that a slow swipe still hits.");
let flight_time = number(0.78).range(0.3, 2).unit("s").group("Throw").doc("A longer flight is a higher arc.");
let arrival_height = number(0.7).range(0, 2).unit("m").group("Throw").doc("The ring's height over the mark after that time.");
let assist = number(12).range(0, 30).unit("°").group("Throw").doc("A throw this near a prize is drawn towards it.");
let twirl = number(240).range(0, 1000).unit("°/s").group("Throw").doc("How fast a ring spins.");
let reload = number(0.75).range(0.3, 3).unit("s").group("Throw").doc("The wait for the next ring.");
let shower_time = number(0.88).range(0.3, 2).unit("s").group("Shower").doc("The flight time of the bonus's rings, one for each prize.");
let scatter = number(22).range(0, 30).unit("°").group("Shower").doc("How far each may stray.");
let ring = asset("prefab").group("Parts");
let gold_ring = asset("prefab").group("Parts");
let held = entity().group("Parts").doc("The ring in hand.");
let held_shower = entity().group("Parts");
let mark = entity().group("Parts");
let thrown_rings = entity().group("Parts").doc("Their parent.");
let table = entity().group("Parts");
let round = entity().group("Parts");

let phase = number(0).hidden();
let aim = number(0).hidden();
let still_until = number(0).hidden();
let is_up = bool(false).hidden();
let is_loaded = bool(true).hidden();
let has_shower = bool(false).hidden();

fn update(seconds) {
    if !this.is_up { return; }
    if time() >= this.still_until {
        this.phase += seconds / this.period;
        let side = sin(this.phase * 2 * PI());
        this.aim = side * this.reach;
        this.entity.position.x = side * this.sway;
        this.mark.rotation.y = this.aim;
    }
    this.mark.set("on_target", this.error().abs() < this.assist);
}

// The angle from the nearest prize to the mark.
fn error() {
    let gap = 360.0 / this.table.Turntable.prizes.len();
    (this.aim - this.table.rotation.y + 720 + gap / 2) % gap - gap / 2
}

fn drag(phase, at, from) {
    if phase == "begin" && this.can_throw() && time() > this.still_until + this.steady {
        this.still_until = time() + this.steady;
        this.entity.fire("wind_up");
    }
}

fn swipe(direction, velocity) {
    if direction == "up" { this.toss(); }
}

fn message(name, value) {
    if name == "key" && value == "Space" { this.toss(); }
}

fn can_throw() {
    this.is_up && this.is_loaded && get_game_state() in ["playing", "tutorial"]
}

fn toss() {
    if !this.can_throw() { return; }
    let count = 1;
    if this.has_shower {
        count = this.table.Turntable.prizes.len();
        for place in 0..count {
            let angle = this.table.rotation.y + place * 360.0 / count + random(-this.scatter, this.scatter);
            this.launch(this.gold_ring, angle, this.shower_time + 0.04 * place);
        }
    } else {
        let error = this.error();
        let help = if error.abs() < this.assist { error * 0.7 } else { 0 };
        this.launch(this.ring, this.aim - help, this.flight_time);
    }
    this.has_shower = false;
    this.is_loaded = false;
    this.dress();
    this.after(this.reload, "load");
    this.entity.fire("throw");
    this.round.invoke("thrown", count);
}

// Gives a ring the velocity that brings it, in `seconds`, over what is now at `angle` on the table.
fn launch(prefab, angle, seconds) {
    let table = this.table.Turntable;
    let turned = (angle + table.speed * seconds).to_radians();
    let to = this.table.world_position + vec3(sin(turned) * table.radius, this.arrival_height, cos(turned) * table.radius);
    let from = this.held.world_position;
    let ring = instantiate(prefab, this.thrown_rings);
    ring.position = from;
    ring.Body.velocity = (to - from) / seconds - this.table.Gravity.acceleration * (seconds / 2);
    ring.Body.spin = vec3(0, this.twirl, 0);
    ring.Ring.table = this.table;
    ring.Ring.round = this.round;
}

fn load() {
    this.is_loaded = true;
    this.dress();
}

fn load_shower() {
    this.has_shower = true;
    this.dress();
}

fn take_up() {
    this.is_up = true;
    this.dress();
}

fn put_down() {
    this.is_up = false;
    this.dress();
}

fn clear_rings() {
    for ring in this.thrown_rings.children { ring.destroy(); }
    this.has_shower = false;
}

fn dress() {
    this.entity.set("up", this.is_up);
    this.entity.set("loaded", this.is_loaded);
    this.held_shower.visible = this.has_shower;
    this.mark.visible = this.is_up && !this.has_shower;
}
