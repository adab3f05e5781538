// Waits until a thrown ring is at rest on the turning table, and says which prize it is round.
let rest_speed = number(0.35).range(0.01, 2).unit("m/s").doc("Slower than this, as seen from the table, is at rest.");
let radius = number(0.5).range(0.1, 2).unit("m").doc("A prize in its trigger counts if it stands this near the centre.");
let height = number(0.35).range(0, 2).unit("m").doc("A ring that rests higher than this only leans on a prize.");
let patience = number(3).range(1, 10).unit("s").doc("A ring that has not come to rest by then is a miss.");
let art = entity();

let table = entity().hidden();
let round = entity().hidden();
let inside = list(entity()).hidden();
let last_place = vec3(0, 0, 0).hidden();
let still_looks = integer(0).hidden();
let last_clack = number(0).hidden();

const LOOK_EVERY = 0.1;

fn start() {
    this.every(LOOK_EVERY, "look");
    this.after(this.patience, "miss");
}

fn trigger_enter(other) {
    if other.has("Prize") { this.inside.push(other); }
}

fn trigger_exit(other) {
    let index = this.inside.index_of(other);
    if index >= 0 { this.inside.remove(index); }
}

fn contact_begin(other) {
    if time() < this.last_clack + 0.1 { return; }
    this.last_clack = time();
    play_sound("sounds/clack.wav", 0.4);
    if other.has("Prize") { other.fire("knock"); }
}

fn look() {
    let place = this.place_on_table();
    let is_still = place.distance(this.last_place) < this.rest_speed * LOOK_EVERY;
    this.still_looks = if is_still { this.still_looks + 1 } else { 0 };
    this.last_place = place;
    if this.still_looks == 2 {
        this.judge();
    } else if place.y < -0.5 {
        this.miss();
    }
}

fn place_on_table() {
    let at = this.entity.world_position - this.table.world_position;
    let turn = this.table.rotation.y.to_radians();
    vec3(at.x * cos(turn) - at.z * sin(turn), at.y, at.x * sin(turn) + at.z * cos(turn))
}

fn judge() {
    for prize in this.inside {
        let away = prize.world_position - this.entity.world_position;
        let is_down = -away.y < this.height;
        away.y = 0;
        if is_down && away.length() < this.radius && prize.Prize.is_on_offer {
            this.art.tween("position.y", 0.9, 0.4, "out", 0.12);
            this.finish(prize);
            prize.invoke("win");
            return;
        }
    }
    this.miss();
}

fn miss() {
    play_sound("sounds/miss.wav", 0.3);
    this.finish(());
}

fn finish(prize) {
    this.cancel("look");
    this.cancel("miss");
    this.art.tween("scale", vec3(0, 0, 0), 0.25, "in", 0.3);
    this.after(0.55, "vanish");
    this.round.invoke("landed", prize);
}

fn vanish() {
    this.entity.destroy();
}
