// A place on the turntable, and the toy that stands there now.
let first = text("Duck").doc("The title of the prize that it begins each round with.");
let pace = number(1).range(0.5, 2).doc("How fast it fidgets, so that the toys are out of step.");
let label = entity().doc("The Text on its tag.");

let title = text("").hidden();
let points = integer(0).guarded().hidden();
let bonus = text("").hidden();
let is_on_offer = bool(true).hidden();

fn start() {
    this.entity.set("pace", this.pace);
}

fn become(row) {
    this.title = row.title;
    this.points = row.points;
    this.bonus = row.bonus;
    this.is_on_offer = true;
    this.entity.Model.file = row.model;
    this.label.Text.text = switch row.bonus {
        "ManyRings" => "Rings",
        "ExtraTime" => "Time",
        _ => `${row.points}`,
    };
    this.entity.fire("appear");
}

fn win() {
    this.is_on_offer = false;
    this.entity.fire("win");
    play_sound(if this.bonus == "Nothing" { "sounds/win.wav" } else { "sounds/bonus.wav" }, 0.6);
}

fn state_finished(state) {
    if state == "Leave" { this.entity.parent.invoke("replace", this.entity); }
}
