// Shows the time left and the bags struck. It goes on the Terrain, whose scripts hear of items.
let countdown = entity().doc("The Text for the time left.");
let bag_count = entity().doc("The Text for the number of bags.");
let bags = integer(0).hidden();

fn update(seconds) {
    this.show_time();
}

fn show_time() {
    let left = this.entity.time_left;
    if left != () {
        let whole = left.ceiling().to_int();
        this.countdown.Text.text = `${whole / 60}:${whole % 60 / 10}${whole % 10}`;
    }
}

fn show_bags(bags) {
    this.bags = bags;
    this.bag_count.Text.text = `${bags}`;
}

fn item_event(event, id, kind) {
    if event == "item-hide" && kind == "bag" {
        this.show_bags(this.bags + 1);
    }
}

// Past items are not reported to one who joins late, so ask the host, which answers with the message "bags".
fn joined(seconds) {
    this.show_time();
    emit("count-bags", seconds);
}

fn message(name, value) {
    if name == "bags" {
        this.show_bags(value.to_int());
    }
}
