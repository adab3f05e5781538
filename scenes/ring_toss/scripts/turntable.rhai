// Stocks the turntable from the table of prizes. Its graph turns it.
let speed = number(20).range(0, 90).unit("°/s").doc("How fast it turns.");
let radius = number(1.55).range(0.5, 5).unit("m").doc("Of the circle that the prizes stand on.");
let catalogue = asset("data").doc("The prizes, with their points and odds.");
let prizes = list(entity()).doc("Evenly spaced, with the first at the front.");

let dealt = list(text("")).hidden();

fn start() {
    this.entity.set("speed", this.speed);
    this.lay();
}

fn lay() {
    this.dealt = [];
    for prize in this.prizes {
        this.deal(prize, this.catalogue.find_row("title", prize.Prize.first));
    }
}

fn deal(prize, row) {
    this.dealt.push(row.title);
    prize.invoke("become", row);
}

// Draws by the odds, from what is in stock and not on the table already.
fn replace(prize) {
    let choice = this.catalogue.row(0);
    let total = 0.0;
    for row in this.catalogue.rows() {
        let left = row.stock;
        for title in this.dealt { if title == row.title { left -= 1; } }
        for other in this.prizes { if other.Prize.title == row.title { left = 0; } }
        if left > 0 {
            total += row.odds;
            if random() * total < row.odds { choice = row; }
        }
    }
    this.deal(prize, choice);
}
