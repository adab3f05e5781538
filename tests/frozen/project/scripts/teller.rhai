import "scripts/sums.rhai" as sums;

let prizes = asset("data");
let bonus = integer(0).range(0, 9);
let motto = text("");

fn start() {
    emit("worth", sums::total(this.prizes.rows()) + this.bonus);
    emit("motto", this.motto);
    emit("glow", this.entity.GlowShader.strength);
}

fn message(name, value) {
    emit("height", this.entity.position.y);
    instantiate("prefabs/house.prefab.ron");
}
