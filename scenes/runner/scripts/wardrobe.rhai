// Swaps the runner's clothes on the title screen. The store keeps the choice for the next round.
const OUTFIT = record().field("name", text("")).field("model", asset("model"));
let outfits = list(OUTFIT).doc("Models on the runner's rig, each with the name to show.");
let clothes = entity().doc("The Model that is swapped.");
let label = entity().doc("The Text for the name.");
let sparkles = entity().doc("Particles to set off at a swap.");
let worn = integer(0).hidden();

fn stored(key, value) {
    if key != "outfit" { return; }
    for (outfit, row) in this.outfits {
        if outfit.name == value {
            this.worn = row;
            this.clothes.Model.file = outfit.model;
            this.label.Text.text = outfit.name;
        }
    }
}

fn browse(step) {
    let count = this.outfits.len();
    set_stored("outfit", this.outfits[(this.worn + step + count) % count].name);
    this.entity.fire("twirl");
    this.sparkles.Particles.emitting = true;
    play_sound("sounds/outfit.wav", 0.6);
}

fn message(name, value) {
    if name != "key" || get_game_state() != "idle" { return; }
    switch value {
        "ArrowLeft" | "A" => this.browse(-1),
        "ArrowRight" | "D" => this.browse(1),
    }
}
