// Shows the time left and the bags struck. It goes on the Terrain, whose scripts hear of items.
let countdown = entity().doc("The Text for the time left.");
let bag_count = entity().doc("The Text for the number of bags.");

fn start() {
    this.every(0.1, "show_time");
}

fn show_time() {
    let left = this.entity.time_left;
    if left != () {
        let whole = left.ceiling().to_int();
        this.countdown.Text.text = `${whole / 60}:${whole % 60 / 10}${whole % 10}`;
    }
}

fn show_bags() {
    this.bag_count.Text.text = `${this.entity.items_passed("bag")}`;
}

fn item_event(event, id, kind) {
    this.show_bags();
}

// Past items are not reported to one who joins late.
fn joined(seconds) {
    this.show_time();
    this.show_bags();
}
