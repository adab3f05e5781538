// Pops in, floats up and goes.
let rise = number(60).range(0, 400).doc("How far it floats.");
let seconds = number(0.8).range(0.4, 5).precision(1).unit("s").doc("How long it stays.");

fn start() {
    let popup = this.entity;
    popup.scale = vec3(0.3, 0.3, 1);
    popup.tween("scale", vec3(1, 1, 1), 0.2, "back");
    popup.tween("scale", vec3(0, 0, 1), 0.15, "in", this.seconds - 0.15);
    popup.tween("position.y", popup.position.y + this.rise, this.seconds, "out");
    this.after(this.seconds, "vanish");
}

fn vanish() {
    this.entity.destroy();
}
