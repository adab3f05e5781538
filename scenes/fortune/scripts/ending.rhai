// Brings in the chest once the run is over. It goes on the Terrain.
let prefab = asset("prefab").doc("The chest, with a Chest script. Its pictures need not be in for the first frame.");
let stage = entity().doc("What the chest is put under. It travels with the camera.");
let chest = entity().hidden();

// A host may begin another run at any time, and no hook tells of that.
fn start() {
    this.every(0.5, "follow_run");
}

fn run_end() {
    this.follow_run();
}

fn joined(seconds) {
    this.follow_run();
}

fn follow_run() {
    let left = this.entity.time_left;
    let is_over = left != () && left <= 0;
    if is_over && this.chest == () {
        this.chest = instantiate(this.prefab, this.stage);
        this.chest.Chest.land = this.entity;
    } else if !is_over && this.chest != () {
        this.chest.destroy();
        this.chest = ();
    }
}
