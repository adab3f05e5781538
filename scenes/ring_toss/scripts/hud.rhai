// Shows the round's numbers, and makes a fuss of what happens.
let score = entity();
let clock = entity();
let rings = entity();
let banner = entity().doc("A Text whose Animator has a `show` trigger.");
let cheer = asset("prefab").doc("What bursts from a prize that is won.");
let hurry = integer(5).range(0, 30).unit("s").doc("With this much time left, the clock is red.");

fn show(round) {
    let numbers = round.Round;
    this.write(this.score, numbers.score);
    this.write(this.rings, numbers.rings_left);
    this.write(this.clock, numbers.time_left);
    this.clock.Text.color = if numbers.time_left <= this.hurry { color("#ff8a8a") } else { color("#ffffff") };
}

fn write(label, number) {
    if label.Text.text == `${number}` { return; }
    label.Text.text = `${number}`;
    label.scale = vec3(1.25, 1.25, 1);
    label.tween("scale", vec3(1, 1, 1), 0.25, "out");
}

fn announce(words) {
    this.banner.Text.text = words;
    this.banner.fire("show");
}

fn celebrate(prize, words) {
    let at = prize.screen_position;
    let burst = instantiate(this.cheer, this.entity);
    burst.position = vec3(at.x, at.y + 130, 1);
    let label = burst.find("Words");
    label.Text.text = words;
}
