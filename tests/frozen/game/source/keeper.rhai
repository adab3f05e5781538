let prizes = asset("data");
let worth = number(10).range(0, 100);
let score = number(0).guarded().hidden();
let beats = list(integer(0)).hidden();

fn start() {
    this.every(0.7, "beat");
    this.entity.set("speed", 3);
    find("knob").tween("position.y", -25, 2.5);
    find("knob").tween("Sprite.color.a", 0.5, 1, "in_out", 2);
    find("land").begin_run(60, [#{ id: "a", time: 1, kind: "bag" }, #{ id: "b", time: 3, kind: "bag" }]);
}

fn update(seconds) {
    if key_held("A") { this.score += seconds; }
}

fn beat() {
    this.beats.push(this.beats.len());
    this.score += this.worth + floor(random() * 10);
    set_stored("score", round(this.score));
    instantiate("coin.prefab.ron");
}
