// Tells the game of the moments in the curtain's clip.
let game = entity().doc("Has the Game.");

fn clip_event(name) {
    switch name {
        "covered" => this.game.invoke("set_up_level"),
        "opened" => this.game.invoke("begin_level"),
    }
}
