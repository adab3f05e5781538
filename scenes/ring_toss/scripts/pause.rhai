// Pauses, and goes back to the state before, also if it was the host that paused.
let before = text("playing").hidden();

fn game_state(state) {
    if state !in ["paused", "background"] { this.before = state; }
}

fn message(name, value) {
    if name == "key" && value == "P" { this.toggle(); }
}

fn toggle() {
    switch get_game_state() {
        "paused" => set_game_state(this.before),
        "playing" => set_game_state("paused"),
    }
}
