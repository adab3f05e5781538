// Keeps the score, which is guarded against memory editors, and shows what is won.
let per_piece = integer(10).range(1, 1000).doc("Points for a piece in the right bin.");
let per_streak = integer(5).range(0, 1000).doc("More points for each right piece just before it.");
let longest_streak = integer(4).range(0, 50).doc("A longer streak earns no more.");
let per_second = integer(10).range(0, 1000).doc("Points for each second left after a level with no mistake.");
let label = entity().group("Parts").doc("The Text for the score.");
let popup = asset("prefab").group("Parts").doc("Floats up from a bin.");
let headline = asset("prefab").group("Parts").doc("Says how a level ended.");
let points = integer(0).hidden().guarded();
let sorted = integer(0).hidden().guarded();
let streak = integer(0).hidden().guarded();

fn reset_score() {
    this.points = 0;
    this.sorted = 0;
    this.streak = 0;
    this.label.Text.text = "0";
}

fn count_piece(is_right, at) {
    let popup = instantiate(this.popup);
    popup.position = vec3(at.x, at.y + 105, popup.position.z);
    if is_right {
        let won = this.per_piece + this.per_streak * min(this.streak, this.longest_streak);
        popup.Text.text = `+${won}`;
        this.win(won);
        this.sorted += 1;
        this.streak += 1;
    } else {
        popup.Text.text = "Yuck!";
        popup.Text.color = color("#ffffff");
        this.streak = 0;
    }
}

fn count_perfect_level(seconds_left) {
    let won = this.per_second * seconds_left;
    this.win(won);
    this.announce(`Perfect! +${won}`);
}

fn announce(words) {
    let headline = instantiate(this.headline);
    headline.Text.text = words;
}

fn win(won) {
    this.points += won;
    this.label.Text.text = `${this.points}`;
    this.label.scale = vec3(1.35, 1.35, 1);
    this.label.tween("scale", vec3(1, 1, 1), 0.3, "out");
}
