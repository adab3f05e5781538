// Works out what is in the chest as it opens, and tells the host.
let bag_coins = integer(88).range(0, 999).doc("What a bag is worth.");
let egg_coins = integer(168).range(0, 999).doc("What a hatched egg is worth.");
let bag_count = entity().doc("The Text for the number of bags.");
let egg_count = entity().doc("The Text for the number of eggs.");
let coin_count = entity().doc("The Text for the coins.");
let land = entity().hidden();

fn state_enter(state) {
    if state != "Open" {
        return;
    }
    let bags = this.land.items_passed("bag");
    let eggs = this.land.Eggs.hatched;
    let coins = bags * this.bag_coins + eggs * this.egg_coins;
    this.bag_count.Text.text = `x ${bags}`;
    this.egg_count.Text.text = `x ${eggs}`;
    this.coin_count.Text.text = `${coins}`;
    emit("chest", coins);
    // At home, the dragon then comes back with the chest.
    set_stored("homeCase", 4);
}
