// Deals a level's rubbish, shuffled, into the raccoon's slots, and keeps one piece highlighted.
let slots = list(entity()).doc("The Slots, in the order in which the highlight goes round.");
let deal_every = number(0.12).range(0.02, 2).precision(2).unit("s").doc("The time between two new pieces.");
let rubbish = asset("data").hidden();
let pile = list(integer(0)).hidden();
let highlighted = entity().hidden();

fn take(rubbish) {
    this.rubbish = rubbish;
    let pile = [];
    for row in 0..rubbish.row_count() {
        pile.insert(random(0.0, row + 1.0).to_int(), row);
    }
    this.pile = pile;
    this.every(this.deal_every, "deal");
}

fn deal() {
    for slot in this.slots {
        if slot.Slot.is_free && !this.pile.is_empty() {
            slot.invoke("hold", this.rubbish, this.pile.pop());
            if this.highlighted == () {
                this.highlight(slot);
            }
            return;
        }
    }
}

fn drop_all() {
    this.cancel("deal");
    this.highlight(());
    for slot in this.slots {
        slot.invoke("drop");
    }
}

fn highlight(slot) {
    if this.highlighted != () {
        this.highlighted.invoke("glow", false);
    }
    this.highlighted = slot;
    let gaze = vec2(0, 0);
    if slot != () {
        slot.invoke("glow", true);
        gaze = slot.Slot.gaze;
    }
    this.entity.set("gaze_x", gaze.x);
    this.entity.set("gaze_y", gaze.y);
}

fn throw_highlighted(bin) {
    let thrower = this.highlighted;
    if thrower == () {
        return;
    }
    thrower.invoke("wind_up", bin);
    let slots = this.slots;
    let place = slots.index_of(thrower);
    for step in 1..slots.len() {
        let next = slots[(place + step) % slots.len()];
        if next.Slot.is_ready {
            return this.highlight(next);
        }
    }
    this.highlight(());
}

// Each throw has an event, named after its slot, at the moment of letting go.
fn clip_event(name) {
    for slot in this.slots {
        if slot.Slot.slot == name {
            slot.invoke("let_go");
        }
    }
}
