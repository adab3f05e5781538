// Free throws with no clock, until one wins.
let advice = entity().doc("The Text.");
let gesture = entity();
let round = entity();
let wait = number(2).range(0, 10).unit("s").doc("From the win to the round.");

fn landed(is_won) {
    if !this.gesture.visible { return; }
    if is_won {
        this.advice.Text.text = "That's it! Now beat the clock.\nBigger numbers win more.";
        this.gesture.visible = false;
        this.after(this.wait, "finish");
    } else {
        this.advice.Text.text = "So close! Wait until the mark\nturns gold, then swipe up.";
    }
}

fn finish() {
    this.cancel("finish");
    this.round.invoke("begin");
}
