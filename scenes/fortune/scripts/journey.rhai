// Stands in for a host: picks the next theme in turn, and begins a run. What a host sends, now or later, wins.
let themes = list(text("")).doc("The Terrain's themes, in the order of the journeys.");
let seconds = number(45).range(5, 1200).precision(0).unit("s").doc("How long the run lasts.");
let bag_times = list(number(0).range(0, 1200).unit("s")).doc("Each bag takes the first free slot after its time.");
let egg_times = list(number(0).range(0, 1200).unit("s")).doc("When each egg floats in.");
let friend_every = integer(2).range(1, 10).doc("A friend helps on one journey in this many.");
let wait = number(0.1).range(0.01, 2).precision(2).unit("s").doc("How long a host has to send its schedule first.");

fn start() {
    let journeys = get_stored("journeys") ?? 0;
    set_stored("journeys", journeys + 1);
    if this.entity.Terrain.theme == "" && journeys > 0 {
        this.entity.Terrain.theme = this.themes[journeys % this.themes.len()];
    }
    this.after(this.wait, "begin");
}

fn begin() {
    if this.entity.time_left != () {
        return;
    }
    let items = [];
    for (time, index) in this.bag_times {
        items.push(#{ id: `own-bag${index + 1}`, time: time, kind: "bag" });
    }
    for (time, index) in this.egg_times {
        items.push(#{ id: `own-egg${index + 1}`, time: time, kind: "egg" });
    }
    if get_stored("journeys") % this.friend_every == 0 {
        this.entity.Terrain.friend_help = true;
    }
    this.entity.begin_run(this.seconds, items);
}
