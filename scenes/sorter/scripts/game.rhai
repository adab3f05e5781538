// Takes a game from the title through each level of the table to the result.
let levels = asset("data").doc("One row for each level, in order.");
let rest = number(1.2).range(0.8, 5).precision(1).unit("s").doc("The wait after a level, in which the last piece lands.");
let hurry_from = integer(5).range(0, 30).unit("s").doc("From here on, the clock ticks aloud.");
let raccoon = entity().group("Parts").doc("Has the Juggler.");
let scenery = entity().group("Parts").doc("Holds the level's backdrop.");
let screens = entity().group("Parts").doc("Its graph shows the title, the curtain and the result.");
let level_name = entity().group("Parts").doc("The Text on the curtain.");
let clock = entity().group("Parts").doc("The Text for the time left.");
let result = entity().group("Parts").doc("Has the ResultCard.");
let level = integer(0).hidden();
let seconds_left = integer(0).hidden().guarded();
let pieces_left = integer(0).hidden();
let mistakes = integer(0).hidden();
let running = bool(false).hidden();

fn start() {
    set_game_state("idle");
}

fn message(name, value) {
    if name == "key" && value in ["Space", "Enter"] {
        this.play();
    }
}

fn play() {
    if this.screens.state in ["Title", "Result"] {
        this.level = 0;
        set_game_state("playing");
        this.draw_curtain();
    }
}

fn draw_curtain() {
    this.level_name.Text.text = `Level ${this.level + 1}` + "\n" + this.levels.row(this.level).name;
    this.screens.fire("next_level");
}

// Behind the curtain.
fn set_up_level() {
    let level = this.levels.row(this.level);
    for backdrop in this.scenery.children {
        backdrop.destroy();
    }
    instantiate(level.backdrop, this.scenery);
    if this.level == 0 {
        this.entity.invoke("reset_score");
    }
    this.seconds_left = level.seconds;
    this.pieces_left = level.rubbish.row_count();
    this.mistakes = 0;
    this.clock.Text.text = `${level.seconds}`;
    this.raccoon.invoke("drop_all");
    this.raccoon.set("cheering", false);
}

fn begin_level() {
    this.running = true;
    this.raccoon.invoke("take", this.levels.row(this.level).rubbish);
    this.every(1, "count_down");
    emit("level", this.level + 1);
}

fn count_down() {
    this.seconds_left -= 1;
    this.clock.Text.text = `${this.seconds_left}`;
    if this.seconds_left <= this.hurry_from {
        play_sound("sounds/tick.wav", 0.5);
        this.clock.scale = vec3(1.5, 1.5, 1);
        this.clock.tween("scale", vec3(1, 1, 1), 0.3, "out");
    }
    if this.seconds_left <= 0 {
        this.entity.invoke("announce", "Time's up!");
        this.raccoon.fire("wince");
        this.end_level();
    }
}

fn landed(is_right, at) {
    this.entity.invoke("count_piece", is_right, at);
    this.raccoon.fire(if is_right { "glad" } else { "wince" });
    this.pieces_left -= 1;
    if !is_right {
        this.mistakes += 1;
    }
    if this.running && this.pieces_left == 0 {
        if this.mistakes == 0 {
            this.entity.invoke("count_perfect_level", this.seconds_left);
        } else {
            this.entity.invoke("announce", "All gone!");
        }
        this.raccoon.set("cheering", true);
        this.end_level();
    }
}

fn end_level() {
    this.running = false;
    this.cancel("count_down");
    this.raccoon.invoke("drop_all");
    this.level += 1;
    this.after(this.rest, if this.level < this.levels.row_count() { "draw_curtain" } else { "finish" });
}

fn finish() {
    let pieces = 0;
    for level in this.levels.rows() {
        pieces += level.rubbish.row_count();
    }
    let score = this.entity.Score.points;
    let sorted = this.entity.Score.sorted;
    this.result.invoke("show", score, sorted, pieces);
    this.raccoon.set("cheering", sorted > 0);
    this.screens.fire("finish");
    set_stored("score", score);
    set_game_state("over");
    emit("over", score);
}
