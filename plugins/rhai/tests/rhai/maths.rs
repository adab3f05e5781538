use crate::stage::*;

#[test]
fn vectors_and_colours() {
    assert_answers(
        "",
        &[
            ("vec2(1, 2) + vec2(3, 4.5) - vec2(1, 1)", "(3, 5.5)"),
            (
                "[-vec2(1, 2), vec2(1, 2) * 2, 0.5 * vec2(1, 2), vec2(1, 2) / 4]",
                "[(-1, -2), (2, 4), (0.5, 1), (0.25, 0.5)]",
            ),
            ("vec3(1, 2, 3) * vec3(2, 2, 0)", "(2, 4, 0)"),
            ("let v = vec2(1, 1); v += v; v *= 3; v /= 2; v.x -= 1; v", "(2, 3)"),
            ("[vec2(3, 4).length(), vec2(1, 1).distance(vec2(1, 3)), vec2(1, 2).dot(vec2(3, 4))]", "[5, 2, 11]"),
            ("[vec2(0, 9).normalize(), vec2(0, 0).normalize()]", "[(0, 1), (0, 0)]"),
            ("vec3(1, 0, 0).cross(vec3(0, 1, 0))", "(0, 0, 1)"),
            ("lerp(vec2(0, 0), vec2(2, 4), 0.5)", "(1, 2)"),
            ("[vec2(1, 2) == vec2(1, 2), vec2(1, 2) != vec2(1, 2)]", "[true, false]"),
            (r#""at " + vec2(1, 2) + ` in ${color(1, 0, 0)}`"#, r#""at (1, 2) in #ff0000""#),
            (r##"color(1, 0, 0, 1) == color("#f00")"##, "true"),
        ],
    );
}

#[test]
fn whole_and_fractional_numbers_mix() {
    assert_answers(
        "",
        &[
            ("[1 + 0.5, 7 / 2, 7.0 / 2, 2 ** 3, 4 ** 0.5, 1 < 1.5, 2 == 2.0]", "[1.5, 3, 3.5, 8, 2, true, true]"),
            ("[sqrt(9), cos(0), hypot(3, 4), atan(0, 1), lerp(0, 10, 0.25)]", "[3, 1, 5, 0, 2.5]"),
            ("[clamp(1.5, 0, 1), min(1, 0.5), max(1, 0.5), abs(-2.5), floor(1.5)]", "[1, 0.5, 1, 2.5, 1]"),
            ("[10, 20, 30][clamp(7, 0, 2)]", "30"),
        ],
    );
}

#[test]
fn functions_give_the_bits_of_libm() {
    let (_, answer) = after("", "let x = 1234.5678; let y = x; y **= 0.37; [sin(x), tan(x), ln(x), x ** 0.37, y]");
    let x = 1234.5678;
    let expected = [libm::sin(x), libm::tan(x), libm::log(x), libm::pow(x, 0.37), libm::pow(x, 0.37)];
    assert_eq!(answer, myrio_runtime::Value::List(expected.map(Into::into).into()));
}
