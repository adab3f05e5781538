// Takes the coins that its Zone meets. The runner and each ghost have one.
let sparkles = entity().doc("Particles to set off for each coin, if any.");

fn trigger_enter(other) {
    if other.Zone.group != "coin" || !other.Zone.enabled { return; }
    // At once, or a ghost that crosses the runner's path could take it too.
    other.Zone.enabled = false;
    other.fire("touched");
    find("Round").invoke("add_coin");
    if this.sparkles != () { this.sparkles.Particles.emitting = true; }
}
