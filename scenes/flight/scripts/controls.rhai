// A tap or a key makes the dragon jump.
let jump_key = text("Space").doc("A key's name, such as Space, ArrowUp or W.");

fn message(name, value) {
    if name == "tap" || (name == "key" && value == this.jump_key) {
        this.entity.fire("jump");
    }
}
