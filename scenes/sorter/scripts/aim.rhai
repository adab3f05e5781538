// Lets the player drag a copy of a Slot's piece onto a bin. Letting go there throws the real one.
let bins = entity().doc("Its children are the bins.");
let reach = number(180).range(50, 400).doc("How near to a bin's mouth a piece must be dropped.");
let ghost = entity().hidden();
let aimed_at = entity().hidden();

fn drag(phase, at, from) {
    let slot = this.entity;
    if phase == "begin" && slot.Slot.is_ready {
        slot.Slot.raccoon.invoke("highlight", slot);
        this.ghost = instantiate(slot.Slot.piece);
        this.ghost.invoke("become", slot.Slot.rubbish.row(slot.Slot.row));
    }
    if this.ghost == () {
        return;
    }
    if phase == "cancel" {
        return this.stop_aiming();
    }
    this.ghost.position = this.ghost.point_under(at);
    this.aim_at(this.bin_near(this.ghost.position));
    if phase == "end" {
        let bin = this.aimed_at;
        this.stop_aiming();
        if bin != () {
            slot.Slot.raccoon.invoke("throw_highlighted", bin);
        }
    }
}

fn bin_near(point) {
    let nearest = ();
    let least = this.reach;
    for bin in this.bins.children {
        let mouth = bin.Bin.mouth.world_position;
        let far = distance(vec2(point.x, point.y), vec2(mouth.x, mouth.y));
        if far < least {
            nearest = bin;
            least = far;
        }
    }
    nearest
}

fn aim_at(bin) {
    if this.aimed_at != () {
        this.aimed_at.invoke("expect", -1);
    }
    if bin != () {
        bin.invoke("expect", 1);
    }
    this.aimed_at = bin;
}

// The Slot calls this too, as a key or the clock may take the piece in mid-drag.
fn stop_aiming() {
    this.aim_at(());
    if this.ghost != () {
        this.ghost.destroy();
        this.ghost = ();
    }
}
