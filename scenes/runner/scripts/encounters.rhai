// Says what obstacles, strips and power-ups do to the runner.
let runner = entity().doc("The entity with the Shield and the Clones.");
let land = entity().doc("The Terrain, with its Pace.");

fn trigger_enter(other) {
    switch other.Zone.group {
        "strip" => this.land.invoke("boost"),
        "obstacle" => {
            other.fire("touched");
            if this.runner.Shield.raised {
                this.runner.invoke("drop_shield");
            } else {
                this.land.invoke("crash");
            }
        }
        "shield" => {
            other.fire("touched");
            this.runner.invoke("raise_shield");
        }
        "clones" => {
            other.fire("touched");
            this.runner.invoke("summon_clones");
        }
    }
}
