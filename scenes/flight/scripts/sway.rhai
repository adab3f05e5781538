// Swings an entity about its pivot.
let angle = number(7).range(0, 45).precision(1).unit("°").doc("How far it swings each way.");
let period = number(2.4).range(0.2, 10).precision(1).unit("s").doc("The time for one swing and back.");

fn update(seconds) {
    this.entity.rotation.z = this.angle * sin(2 * PI() * time() / this.period);
}
