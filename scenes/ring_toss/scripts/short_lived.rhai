let seconds = number(1.5).range(0, 60).unit("s").doc("How long until its entity is destroyed.");

fn start() {
    this.after(this.seconds, "vanish");
}

fn vanish() {
    this.entity.destroy();
}
