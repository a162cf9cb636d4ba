//! Capitals as a sign writer's strokes, for the words on slates, labels and cards.

use super::Point;

/// A letter is 4 wide and 8 high, and this far from the next.
const PITCH: f32 = 6.2;

/// Each stroke is a run of points, and each point is two digits: across, then up.
fn glyph(letter: char) -> &'static str {
    match letter.to_ascii_uppercase() {
        'A' => "002840 1333",
        'B' => "00083847463505 3544413000",
        'C' => "4738180701103041",
        'D' => "00082846422000",
        'E' => "48080040 0434",
        'F' => "480800 0434",
        'G' => "47381807011030414424",
        'H' => "0008 4048 0444",
        'I' => "2028 1030 1838",
        'J' => "4841301001",
        'K' => "0008 480340",
        'L' => "080040",
        'M' => "0008234840",
        'N' => "00084048",
        'O' | '0' => "100107183847413010",
        'P' => "00083847453404",
        'Q' => "100107183847413010 2240",
        'R' => "00083847453404 2440",
        'S' => "473818070514344341301001",
        'T' => "0848 2820",
        'U' => "080110304148",
        'V' => "082048",
        'W' => "0810253048",
        'X' => "0048 0840",
        'Y' => "082448 2420",
        'Z' => "08480040",
        '1' => "162820",
        '2' => "07183847450040",
        '3' => "07183847453424 344341301001",
        '4' => "30380242",
        '5' => "480805354441301001",
        '6' => "38180701103041443505",
        '7' => "084810",
        '8' => "14050718384745341403011030414334",
        '9' => "10304147381807041343",
        '.' => "2020",
        ',' => "2110",
        '!' => "2823 2020",
        '?' => "07183847452423 2020",
        '\'' => "2826",
        '-' => "1434",
        '£' => "473828171100 0040 0434",
        _ => "",
    }
}

/// `text` centred on `x`, standing on `y`.
pub(super) fn strokes(text: &str, [x, y]: Point, height: f32) -> Vec<Vec<Point>> {
    let (unit, width) = (height / 8.0, PITCH * (text.chars().count() as f32 - 1.0) + 4.0);
    let letter = |(index, letter): (usize, char)| {
        let left = PITCH * index as f32 - width / 2.0;
        let point = move |&[across, up]: &[u8; 2]| {
            [x + (left + f32::from(across - b'0')) * unit, y + f32::from(up - b'0') * unit]
        };
        let stroke =
            move |digits: &str| digits.as_bytes().as_chunks().0.iter().map(point).collect();
        glyph(letter).split_whitespace().map(stroke)
    };
    text.chars().enumerate().flat_map(letter).collect()
}
