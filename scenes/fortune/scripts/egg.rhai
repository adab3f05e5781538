// An egg on its way across the screen. Eggs makes it, and hears if it is tapped.
let item = text("").hidden();
let keeper = entity().hidden();

fn tap(at) {
    this.entity.Tappable.enabled = false;
    this.entity.set("whole", false);
    this.keeper.invoke("hatch", this.item);
}

// It has hatched, or floated away.
fn state_finished(state) {
    this.entity.destroy();
}
