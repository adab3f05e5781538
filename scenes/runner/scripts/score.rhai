// Counts coins, adds a bonus for a quick run, and puts the result in the store.
let coin_points = integer(10).range(0, 1000).doc("What one coin is worth.");
let par = number(40).range(0, 120).unit("s").doc("A run that is quicker than this earns a bonus.");
let second_points = integer(20).range(0, 1000).doc("The bonus for each second under par.");
let coin_count = entity().group("Texts").doc("Shows the coins during the run.");
let coin_line = entity().group("Texts").doc("Shows the coins' points at the end.");
let time_line = entity().group("Texts").doc("Shows the time and its bonus.");
let total = entity().group("Texts").doc("Shows the score.");
let coins = integer(0).guarded().hidden();
let score = integer(0).guarded().hidden();

fn add_coin() {
    this.coins += 1;
    this.score += this.coin_points;
    this.coin_count.Text.text = `${this.coins}`;
    this.coin_count.scale = vec3(1.4, 1.4, 1);
    this.coin_count.tween("scale", vec3(1, 1, 1), 0.2, "out");
}

fn settle(seconds) {
    let tenths = (seconds * 10).round().to_int();
    let bonus = (max(this.par - seconds, 0.0) * this.second_points).round().to_int();
    this.coin_line.Text.text = `Coins: ${this.coins}    +${this.score}`;
    this.time_line.Text.text = `Time: ${tenths / 10}.${tenths % 10} s    +${bonus}`;
    this.score += bonus;
    this.total.Text.text = `${this.score}`;
    set_stored("score", this.score);
}
