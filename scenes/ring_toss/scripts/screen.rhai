// Shows its entity only in some of the game's states.
let states = list(choice(["idle", "tutorial", "playing", "paused", "over"]));
let card = entity().doc("A child that springs up as it is shown. Leave it empty for `paused`, when no time passes.");

fn game_state(state) {
    if state == "background" { return; }
    let is_shown = state in this.states;
    if is_shown && !this.entity.visible && this.card != () {
        this.card.scale = vec3(0.6, 0.6, 1);
        this.card.tween("scale", vec3(1, 1, 1), 0.35, "back");
    }
    this.entity.visible = is_shown;
}
