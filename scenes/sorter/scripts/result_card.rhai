// Shows the score and the stars at the end.
const STAR = record().field("star", entity()).field("share", number(1).range(0, 1).precision(2));
let stars = list(STAR).doc("Each star, and the share of all pieces that earns it.");
let score_label = entity().doc("The Text for the score.");
let tally_label = entity().doc("The Text for the number of pieces.");

fn show(score, sorted, pieces) {
    this.score_label.Text.text = `${score}`;
    this.tally_label.Text.text = `${sorted} of ${pieces} in the right bin`;
    for (prize, place) in this.stars {
        let star = prize.star;
        star.scale = vec3(0, 0, 1);
        if sorted >= prize.share * pieces {
            star.tween("scale", vec3(1, 1, 1), 0.35, "back", 0.4 + 0.25 * place);
        }
    }
}
