// Shows how far the Terrain has gone.
let course_length = number(310).range(1, 5000).unit("m").doc("From the start to the finish gate.");
let bar_length = number(370).range(1, 750).unit("px").doc("How far the marker moves.");
let marker = entity().doc("What moves along the bar.");
let fill = entity().doc("The Sprite that grows behind it.");

fn start() {
    this.every(0.1, "show");
}

fn show() {
    let along = min(this.entity.distance / this.course_length, 1.0) * this.bar_length;
    this.marker.position.x = along - this.bar_length / 2;
    this.fill.Sprite.size.x = along + this.fill.Sprite.size.y;
}
