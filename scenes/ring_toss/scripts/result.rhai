// Fills in the card at the end of a round.
let star_scores = list(integer(0)).doc("The score that each star takes.");
let stars = list(entity());
let score = entity();
let summary = entity();
let confetti = entity();
let round = entity();

let best = integer(0).hidden();

fn game_state(state) {
    if state != "over" { return; }
    let round = this.round.Round;
    this.best = max(this.best, round.score);
    this.score.Text.text = `${round.score}`;
    this.summary.Text.text = `Prizes ${round.prizes_won}     Best ${this.best}`;
    for emitter in this.confetti.children { emitter.Particles.emitting = round.score > 0; }
    for (star, index) in this.stars {
        star.scale = vec3(0, 0, 1);
        if round.score >= this.star_scores[index] {
            star.tween("scale", vec3(1, 1, 1), 0.35, "back", 0.3 + 0.25 * index);
        }
    }
}
