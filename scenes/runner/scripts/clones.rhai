// Two ghosts that take the coins of the lanes that the runner is not in.
let lasts = number(4.5).range(1, 30).unit("s").doc("How long they stay.");
let fade_time = number(0.5).range(0.1, 2).unit("s").doc("How long they take to come and to go.");
let opacity = number(0.9).range(0, 1).doc("How solid they are.");
let calm_glitch = number(0.1).range(0, 2).unit("m").doc("How far their slices jump as they run.");
let wild_glitch = number(0.5).range(0, 2).unit("m").doc("How far their slices jump as they come and go.");
let ghosts = list(entity()).doc("The ghosts of the left and the right lane.");
let places = list(number(0)).hidden();

fn start() {
    for ghost in this.ghosts {
        this.places.push(ghost.position.x);
        ghost.GhostShader.opacity = 0;
        ghost.GhostShader.glitch = this.wild_glitch;
    }
}

fn summon_clones() {
    this.cancel("dismiss_clones");
    this.cancel("hide_clones");
    this.fade(true, this.opacity, this.calm_glitch);
    for ghost in this.ghosts { ghost.visible = true; }
    this.after(this.lasts, "dismiss_clones");
}

fn dismiss_clones() {
    this.fade(false, 0, this.wild_glitch);
    this.after(this.fade_time, "hide_clones");
}

fn hide_clones() {
    for ghost in this.ghosts { ghost.visible = false; }
}

fn fade(collects, opacity, glitch) {
    for ghost in this.ghosts {
        let reach = ghost.find("Reach");
        reach.Zone.enabled = collects;
        ghost.tween("GhostShader.opacity", opacity, this.fade_time);
        ghost.tween("GhostShader.glitch", glitch, this.fade_time);
    }
}

// The ghost at the runner's new x takes the old one, seen or not.
fn swap_lanes(from, to) {
    for (ghost, row) in this.ghosts {
        if abs(this.places[row] - to) < abs(from - to) / 2 {
            this.places[row] = from;
            ghost.tween("position.x", from, this.entity.Steering.change_time, "out");
        }
    }
}
