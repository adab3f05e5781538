// A bubble that takes one crash in the runner's place.
let lasts = number(6).range(1, 30).unit("s").doc("How long it stays if nothing is hit.");
let bubble = entity().doc("What shows it.");
let raised = bool(false).hidden();

fn raise_shield() {
    this.raised = true;
    this.bubble.stop_tween("scale");
    this.bubble.tween("scale", vec3(1, 1, 1), 0.6, "elastic");
    this.cancel("drop_shield");
    this.after(this.lasts, "drop_shield");
}

fn drop_shield() {
    if !this.raised { return; }
    this.raised = false;
    this.bubble.tween("scale", vec3(1.3, 1.3, 1.3), 0.1, "out");
    this.bubble.tween("scale", vec3(0, 0, 0), 0.15, "in", 0.1);
}
