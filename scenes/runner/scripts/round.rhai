// Starts and stops the other scripts as the round's graph moves on, and tells the host.
let land = entity().doc("The Terrain, with its Pace.");
let runner = entity().doc("The entity with the Steering, the Shield and the Clones.");
let began = number(0).hidden();

fn state_enter(state) {
    switch state {
        "Title" => set_game_state("idle"),
        "Countdown" => {
            set_game_state("playing");
            this.runner.Steering.enabled = true;
        }
        "Run" => {
            this.began = time();
            this.land.invoke("run");
        }
        "Finish" => this.finish(),
    }
}

fn finish() {
    this.land.invoke("halt");
    for job in ["park", "drop_shield", "dismiss_clones"] {
        this.runner.invoke(job);
    }
    this.entity.invoke("settle", time() - this.began);
    set_game_state("over");
    emit("over", get_stored("score"));
}

fn message(name, value) {
    if name == "key" && (value == "Space" || value == "Enter") {
        switch this.entity.state {
            "Title" => this.entity.fire("play"),
            "Finish" => go_to("main"),
        }
    }
}
