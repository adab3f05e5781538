// Sets the Terrain's speed: steady, boosted or dizzy.
let speed = number(10).range(1, 20).unit("m/s").doc("The usual speed.");
let boost_speed = number(16).range(1, 30).unit("m/s").group("Boost").doc("The speed after a strip.");
let boost_time = number(1.2).range(0.2, 5).unit("s").group("Boost").doc("How long a strip's boost lasts.");
let boost_fov = number(8).range(0, 30).unit("°").group("Boost").doc("How much wider the camera sees in a boost.");
let dizzy_speed = number(2.5).range(0, 10).unit("m/s").group("Dizziness").doc("The speed after a crash.");
let dizzy_time = number(2).range(0.2, 5).unit("s").group("Dizziness").doc("How long the runner is dizzy.");
let stop_time = number(1.9).range(1.5, 4).unit("s").doc("How long it takes to stop after the finish.");
let pip = entity().group("Parts").doc("The runner's Animator.");
let camera = entity().group("Parts").doc("The Camera that widens and shakes.");
let wind = entity().group("Parts").doc("The Particles of a boost.");
let usual_fov = number(0).hidden();

fn start() {
    this.usual_fov = this.camera.Camera.projection.fov;
}

fn run() {
    this.change(this.speed, 0.6, false);
    this.pip.set("dizzy", false);
}

fn boost() {
    if this.pip.get("dizzy") { return; }
    this.change(this.boost_speed, 0.2, true);
    this.after(this.boost_time, "run");
    play_sound("sounds/boost.wav", 0.7);
}

fn crash() {
    this.entity.Terrain.speed = 0;
    this.change(this.dizzy_speed, 0.6, false);
    this.after(this.dizzy_time, "run");
    this.pip.set("dizzy", true);
    this.camera.rotation.z = 4;
    this.camera.tween("rotation.z", 0, 0.7, "elastic");
    emit("crash");
}

fn halt() {
    // From a known speed, so that the runner always stops at the same spot.
    this.entity.Terrain.speed = this.speed;
    this.change(0, this.stop_time, false);
    this.pip.set("dizzy", false);
}

fn change(speed, seconds, boosted) {
    this.cancel("run");
    this.entity.tween("Terrain.speed", speed, seconds);
    this.pip.set("boosted", boosted);
    this.wind.Particles.emitting = boosted;
    this.camera.tween("Camera.projection.fov", this.usual_fov + if boosted { this.boost_fov } else { 0 }, 0.4);
}
