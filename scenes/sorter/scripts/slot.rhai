// Holds one piece as equipment in a slot of the raccoon's skeleton, and throws it.
let slot = text("head").doc("The skeleton's slot. The graph has the triggers catch_SLOT and throw_SLOT.");
let gaze = vec2(0, 1).doc("Where the raccoon looks while this piece is highlighted, from -1 to 1.");
let arc = number(90).range(1, 400).doc("How high this limb throws.");
let spin = number(360).range(-1440, 1440).unit("°").doc("How far a piece turns in flight.");
let flight = number(0.5).range(0.2, 0.6).precision(2).unit("s").doc("From the limb to the bin.");
let recovery = number(0.35).range(0, 2).precision(2).unit("s").doc("From letting go until it can catch again.");
let raccoon = entity().group("Parts").doc("Has the Skeleton and the Juggler.");
let piece = asset("prefab").group("Parts").doc("A piece in flight.");
let halo = entity().group("Parts").doc("Shows while the piece is highlighted.");
let label = entity().group("Parts").doc("The Text for the piece's name.");
let rubbish = asset("data").hidden();
let row = integer(0).hidden();
let target = entity().hidden();
let is_free = bool(true).hidden();
let is_ready = bool(false).hidden();

fn hold(rubbish, row) {
    let item = rubbish.row(row);
    this.rubbish = rubbish;
    this.row = row;
    this.is_free = false;
    this.is_ready = true;
    this.label.Text.text = item.name;
    if item.creature == () {
        this.equip(#{ option: "Image", image: item.picture });
    } else {
        this.equip(#{ option: "Skeleton", file: item.creature });
    }
    this.raccoon.fire(`catch_${this.slot}`);
}

fn glow(is_on) {
    this.halo.visible = is_on;
    if is_on {
        this.halo.scale = vec3(0.6, 0.6, 1);
        this.halo.tween("scale", vec3(1, 1, 1), 0.2, "back");
    }
}

fn wind_up(bin) {
    this.is_ready = false;
    this.target = bin;
    this.entity.invoke("stop_aiming");
    bin.invoke("expect", 1);
    this.raccoon.fire(`throw_${this.slot}`);
}

fn let_go() {
    let piece = instantiate(this.piece);
    let from = this.entity.world_position;
    piece.position = vec3(from.x, from.y, piece.position.z);
    piece.invoke("become", this.rubbish.row(this.row));
    piece.invoke("fly", this.target, #{ arc: this.arc, spin: this.spin, seconds: this.flight });
    this.target = ();
    this.equip(#{ option: "Nothing" });
    this.after(this.recovery, "recover");
}

fn recover() {
    this.is_free = true;
}

// A throw that has begun is finished.
fn drop() {
    this.entity.invoke("stop_aiming");
    if this.target == () {
        this.is_ready = false;
        this.is_free = true;
        this.equip(#{ option: "Nothing" });
    }
}

fn equip(equipment) {
    this.raccoon.Skeleton.equipment[this.slot] = equipment;
}
