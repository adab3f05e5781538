// A piece of rubbish in the air. Its flight is tweens, so nothing runs on the tick.
let picture = entity().doc("The Sprite that shows it.");
let kind = text("").hidden();
let bin = entity().hidden();

fn become(item) {
    this.kind = item.bin;
    if item.creature == () {
        this.picture.Sprite.image = item.picture;
    } else {
        this.picture.visible = false;
        this.entity.add("Skeleton");
        this.entity.Skeleton.file = item.creature;
        this.entity.add("Animator");
    }
}

fn fly(bin, flight) {
    let mouth = bin.Bin.mouth.world_position;
    this.bin = bin;
    this.arch(mouth.x, mouth.y, flight.arc, flight.seconds);
    this.entity.tween("rotation.z", flight.spin, flight.seconds, "linear");
    this.entity.tween("scale", vec3(0.45, 0.45, 1), flight.seconds * 0.4, "in", flight.seconds * 0.6);
    this.after(flight.seconds, "land");
}

fn land() {
    this.bin.invoke("receive", this.kind);
    if this.bin.Bin.kind == this.kind {
        return this.vanish();
    }
    let at = this.entity.position;
    this.arch(at.x + if at.x < 375 { 110 } else { -110 }, -420, 190, 0.9);
    this.entity.tween("rotation.z", 900, 0.9, "linear");
    this.entity.tween("scale", vec3(0.9, 0.9, 1), 0.15, "out");
    this.after(0.9, "vanish");
}

fn arch(x, y, height, seconds) {
    let piece = this.entity;
    let top = max(piece.position.y, y.to_float()) + height;
    let up = sqrt(top - piece.position.y);
    let rising = seconds * up / (up + sqrt(top - y));
    piece.tween("position.x", x, seconds, "linear");
    piece.tween("position.y", top, rising, "out");
    piece.tween("position.y", y, seconds - rising, "in", rising);
}

fn vanish() {
    this.entity.destroy();
}
