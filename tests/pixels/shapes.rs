use super::*;

/// At 16 pixels a unit, from the front or from above.
fn seen(rotation: i32, kind: &str, light: &str) -> Frame {
    let eye =
        format!("Transform(rotation: ({rotation}, 0, 0)), Camera(projection: Orthographic(height: 4)), Light({light})");
    Frame::of(&Folder::project(&[
        entity("eye", &eye),
        entity("a", &format!("Shape(kind: {kind}), Material(roughness: 1)")),
    ]))
}

#[test]
fn each_shape_has_its_measures() {
    use std::f64::consts::PI;
    for (kind, from_front, from_above) in [
        ("Box(size: (1, 2, 3))", 2.0, 3.0),
        ("Sphere(radius: 1.5)", PI * 2.25, PI * 2.25),
        ("Plane(size: (3, 2))", 0.0, 6.0),
        ("Capsule(radius: 1, height: 3.5)", PI + 3.0, PI),
        ("Cylinder(radius: 1.5, height: 1)", 3.0, PI * 2.25),
        ("Torus(radius: 1.25, thickness: 1)", 2.5 + PI / 4.0, PI * 2.5),
    ] {
        for (rotation, expected) in [(0, from_front), (-90, from_above)] {
            let frame = seen(rotation, kind, "kind: Ambient");
            let area = frame.0.pixels().map(|pixel| f64::from(pixel[0]) / 255.0 / 256.0).sum::<f64>();
            assert!((area - expected).abs() <= expected * 0.015, "{kind} at {rotation}° covers {area}, not {expected}");
        }
    }
}

#[test]
fn each_shape_faces_outwards() {
    for kind in ["Box", "Sphere", "Plane", "Capsule", "Cylinder"] {
        seen(-90, kind, "").has((32, 32), [251; 3]);
    }
    for kind in ["Box", "Sphere", "Capsule", "Cylinder", "Torus(thickness: 1)"] {
        seen(0, kind, "").has((32, 32), [251; 3]);
    }
    seen(-90, "Torus(radius: 1, thickness: 1)", "").has((48, 32), [251; 3]).has((32, 32), BLACK);
}
