// Shows the sky of the theme that is laid, also if a host changes it under way. It goes on the Terrain.
let skies = list(entity()).doc("One for each theme, with the id THEME-sky. The first is for the first theme.");

fn block_enter(prefab) {
    this.show();
}

fn joined(seconds) {
    this.show();
}

fn show() {
    let theme = this.entity.Terrain.theme;
    for (sky, index) in this.skies {
        sky.visible = if theme == "" { index == 0 } else { sky.id == `${theme}-sky` };
    }
}
