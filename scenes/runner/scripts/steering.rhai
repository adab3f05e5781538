// Changes lane on a swipe or an arrow key.
let enabled = bool(false).doc("Whether the player steers. The Round turns it on.");
let lane_width = number(1.6).range(0.5, 4).unit("m").doc("From the middle of one lane to the next.");
let change_time = number(0.2).range(0.05, 1).unit("s").doc("How long a change of lane takes.");
let lean = number(18).range(0, 45).unit("°").doc("How far the runner leans into it.");
let camera = entity().doc("The Camera that follows.");
let camera_share = number(0.28).range(0, 1).doc("How much of the way the camera follows.");
let lane = integer(0).range(-1, 1).hidden();

fn swipe(direction, velocity) {
    switch direction {
        "left" => this.steer(-1),
        "right" => this.steer(1),
    }
}

fn message(name, value) {
    if name != "key" { return; }
    switch value {
        "ArrowLeft" | "A" => this.steer(-1),
        "ArrowRight" | "D" => this.steer(1),
    }
}

fn steer(step) {
    if !this.enabled || abs(this.lane + step) > 1 { return; }
    this.entity.invoke("swap_lanes", this.lane * this.lane_width, (this.lane + step) * this.lane_width);
    this.move_to(this.lane + step, this.change_time);
    this.entity.tween("rotation.z", -step * this.lean, this.change_time * 0.4, "out");
    this.entity.tween("rotation.z", 0, this.change_time * 1.5, "back", this.change_time * 0.6);
    play_sound("sounds/swish.wav", 0.4);
}

fn park() {
    this.enabled = false;
    this.move_to(0, 1);
}

fn move_to(lane, seconds) {
    this.lane = lane;
    this.entity.tween("position.x", lane * this.lane_width, seconds, "out");
    this.camera.tween("position.x", lane * this.lane_width * this.camera_share, seconds * 2, "out");
}
