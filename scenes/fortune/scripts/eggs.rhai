// Sends an egg across the screen for each scheduled one, and counts those that hatch. It goes on the Terrain.
let prefab = asset("prefab").doc("The egg, with an Egg script.");
let nest = entity().doc("What eggs are put under. It travels with the camera.");
let count = entity().doc("The Text for the number hatched.");
let hatched = integer(0).hidden();

fn item_event(event, id, kind) {
    if event == "item" && kind == "egg" {
        let egg = instantiate(this.prefab, this.nest);
        egg.Egg.item = id;
        egg.Egg.keeper = this.entity;
    }
}

fn hatch(id) {
    this.show(this.hatched + 1);
    emit("egg", id);
}

// Only the host knows how many were tapped before a rejoin.
fn message(name, value) {
    if name == "eggs" && type_of(value) == "i64" {
        this.show(value);
    }
}

fn show(hatched) {
    this.hatched = hatched;
    this.count.Text.text = `${hatched}`;
}
