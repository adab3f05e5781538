// The rules: the game's states, the clock, the rings left and the score.
let seconds = integer(30).range(5, 300).unit("s").doc("How long a round lasts.");
let rings = integer(15).range(1, 99).doc("How many throws a round has.");
let extra_time = integer(5).range(1, 60).unit("s").doc("What the extra-time bonus adds.");
let hand = entity().group("Parts");
let table = entity().group("Parts");
let keeper = entity().group("Parts");
let hud = entity().group("Parts");
let tutorial = entity().group("Parts");

let score = integer(0).guarded().hidden();
let time_left = integer(0).guarded().hidden();
let rings_left = integer(0).guarded().hidden();
let prizes_won = integer(0).hidden();
let rings_out = integer(0).hidden();
let taught = bool(false).hidden();

fn start() {
    set_game_state("idle");
    loop_sound("sounds/waltz.wav", 0.2);
}

fn play() {
    if this.taught {
        this.begin();
    } else {
        this.taught = true;
        set_game_state("tutorial");
        this.hand.invoke("take_up");
    }
}

fn begin() {
    this.score = 0;
    this.prizes_won = 0;
    this.rings_out = 0;
    this.time_left = this.seconds;
    this.rings_left = this.rings;
    this.hand.invoke("clear_rings");
    this.hand.invoke("take_up");
    this.table.invoke("lay");
    this.every(1, "count_down");
    set_game_state("playing");
    this.hud.invoke("announce", "Go!");
    this.hud.invoke("show", this.entity);
    play_sound("sounds/go.wav", 0.6);
}

fn count_down() {
    this.time_left -= 1;
    if this.time_left == 0 {
        this.cancel("count_down");
        this.hud.invoke("announce", "Time's up!");
    } else if this.time_left <= 5 {
        play_sound("sounds/tick.wav", 0.5);
    }
    this.review();
}

// A shower of rings is free.
fn thrown(count) {
    if get_game_state() != "playing" { return; }
    this.rings_out += count;
    if count == 1 { this.rings_left -= 1; }
    this.review();
}

// `prize` is the one that the ring is round, or ().
fn landed(prize) {
    let is_won = prize != ();
    this.keeper.fire(if is_won { "cheer" } else { "sigh" });
    if get_game_state() == "tutorial" {
        if is_won { this.hud.invoke("celebrate", prize, "Nice!"); }
        this.tutorial.invoke("landed", is_won);
    } else {
        this.rings_out -= 1;
        if is_won { this.award(prize); }
        this.review();
    }
}

fn award(prize) {
    let words = `+${prize.Prize.points}`;
    this.score += prize.Prize.points;
    this.prizes_won += 1;
    emit("prize", prize.Prize.title);
    if prize.Prize.bonus == "ExtraTime" {
        if this.time_left == 0 { this.every(1, "count_down"); }
        this.time_left += this.extra_time;
        words = `+${this.extra_time}s`;
        this.hud.invoke("announce", "Extra time!");
    } else if prize.Prize.bonus == "ManyRings" {
        this.hand.invoke("load_shower");
        words = "Rings!";
        this.hud.invoke("announce", "Ring shower!");
    }
    this.hud.invoke("celebrate", prize, words);
}

// Rings that are still out when time is up may yet win, and a bonus may bring the round back.
fn review() {
    this.hud.invoke("show", this.entity);
    let can_throw = this.time_left > 0 && (this.rings_left > 0 || this.hand.Hand.has_shower);
    this.hand.invoke(if can_throw { "take_up" } else { "put_down" });
    if !can_throw && this.rings_out == 0 {
        this.cancel("count_down");
        this.after(1, "finish");
    }
}

fn finish() {
    set_stored("score", this.score);
    set_game_state("over");
    emit("over", this.score);
    play_sound("sounds/over.wav", 0.7);
}
