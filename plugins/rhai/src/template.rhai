// Each `let` up here is a field in the inspector. Functions reach it as `this.speed`.
let speed = number(90).range(-720, 720).precision(1).unit("°/s").doc("How fast it turns.");

fn start() {
}

fn update(seconds) {
    this.entity.rotation.z += this.speed * seconds;
}
