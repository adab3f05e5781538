// Asks for the highlighted piece on a tap or a key, and swallows or spits out what lands in it.
let kind = choice(["Recycle", "Food", "Hazard", "Other"]).doc("The rubbish that it takes.");
let key = text("1").doc("The key that throws to it.");
let mouth = entity().group("Parts").doc("Where pieces land.");
let raccoon = entity().group("Parts").doc("Has the Juggler.");
let game = entity().group("Parts").doc("Has the Game.");

fn tap(at) {
    this.raccoon.invoke("throw_highlighted", this.entity);
}

fn message(name, value) {
    if name == "key" && value == this.key {
        this.raccoon.invoke("throw_highlighted", this.entity);
    }
}

fn game_state(state) {
    this.entity.set("cheering", state == "over");
}

// It gapes while any piece is aimed at it or on its way.
fn expect(more) {
    this.entity.set("expected", this.entity.get("expected") + more);
}

fn receive(kind) {
    let is_right = kind == this.kind;
    this.expect(-1);
    this.entity.fire(if is_right { "gulp" } else { "spit" });
    this.game.invoke("landed", is_right, this.mouth.world_position);
    for bin in this.entity.parent.children {
        if !is_right && bin.Bin.kind == kind {
            bin.fire("claim");
        }
    }
}
