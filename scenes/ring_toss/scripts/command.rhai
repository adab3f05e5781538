// Makes a Button, or a key while the Button's screen shows, call a function of another entity's script.
let target = entity();
let action = text("").doc("The function's name.");
let keys = list(text("")).doc("Names such as Space, Enter or P.");
let screen = entity();

fn tap(at) {
    this.target.invoke(this.action);
}

fn message(name, value) {
    if name == "key" && value in this.keys && this.screen.visible { this.target.invoke(this.action); }
}
