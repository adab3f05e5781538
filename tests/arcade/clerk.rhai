fn message(name, value) {
    switch name {
        "echo" => emit("echo", value),
        "time" => emit("time", time()),
        "earn" => set_stored("coins", (get_stored("coins") ?? 0) + value),
        "lose" => set_game_state("over"),
        "hum" => loop_sound("beep.wav", 0.25),
        "hush" => stop_sound("beep.wav"),
    }
}

fn stored(key, value) {
    emit("saw", [key, value]);
}

fn game_state(state) {
    emit("saw", state);
}
