// Starts a game.
let game = entity().doc("Has the Game.");

fn tap(at) {
    this.game.invoke("play");
}
