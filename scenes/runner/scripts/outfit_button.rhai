// Makes a Button browse the outfits.
let wardrobe = entity().doc("The entity with the Wardrobe.");
let step = integer(1).range(-1, 1).doc("1 for the next outfit, and -1 for the one before.");

fn tap(at) {
    this.wardrobe.invoke("browse", this.step);
}
