//! Generated chart files of a realistic shape.

use std::fmt::Write;

/// Five charts of sixteenths, with a tempo change and a stop in every fourth measure.
pub fn simfile(measures: usize) -> String {
    const ROWS: [&str; 8] = ["1000", "0000", "0210", "0001", "0300", "0000", "M001", "0010"];
    let mut text = String::from("#TITLE:潮の歌;\n#OFFSET:-0.125;\n");
    for (tag, base) in [("BPMS", 170.0), ("STOPS", 0.05)] {
        let entry = |n: usize| format!("{}.000={:.3}", n * 16, base * (1.0 + (n % 7) as f64 / 9.0));
        let entries: Vec<_> = (0..measures / 4).map(entry).collect();
        writeln!(text, "#{tag}:{};", entries.join(",\n")).unwrap();
    }
    for difficulty in ["Beginner", "Easy", "Medium", "Hard", "Challenge"] {
        writeln!(text, "#NOTES:\n dance-single:\n :\n {difficulty}:\n 9:\n 0,0,0,0,0:").unwrap();
        for measure in 0..measures {
            for row in ROWS.iter().cycle().take(16) {
                writeln!(text, "{row}").unwrap();
            }
            let end = if measure + 1 < measures { ',' } else { ';' };
            writeln!(text, "{end} // measure {measure}").unwrap();
        }
    }
    text
}

/// Four keys of sixteenths and holds, with a change of scroll speed on every beat.
pub fn osu_map(beats: usize) -> String {
    let mut text = String::from("osu file format v14\r\n[General]\r\nMode: 3\r\n[Metadata]\r\n");
    text += "TitleUnicode:潮の歌\r\n[Difficulty]\r\nCircleSize:4\r\n[TimingPoints]\r\n0,320\r\n";
    for beat in 0..beats {
        let speed = -100.0 / (1.0 + (beat % 7) as f64 / 9.0);
        write!(text, "{},{speed:.12},4,1,0,60,0,0\r\n", beat * 320).unwrap();
    }
    text += "[HitObjects]\r\n";
    for note in 0..beats * 4 {
        let (x, time) = (64 + note * 3 % 4 * 128, note * 80);
        let rest = if note % 5 == 0 { format!("128,0,{}:", time + 160) } else { "1,0,".into() };
        write!(text, "{x},192,{time},{rest}0:0:0:0:\r\n").unwrap();
    }
    text
}
