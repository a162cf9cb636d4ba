//! Saving a video from the results, with blank frames for the GPU's.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use downbeat_handles::Named::{Enter, Esc, Left};
use downbeat_view::{Screen, Value};

use crate::player::*;

/// On the video's page, set to its smallest. The views that get drawn come out of the receiver, and
/// drawing waits for that.
fn on_the_page(home: &Home) -> (HeadlessGame, mpsc::Receiver<Screen>) {
    let (mut game, (drawn, screens)) = (home.start(home.taps(1), XTERM), mpsc::sync_channel(0));
    game.draw_videos_with(Arc::new(move |[width, height], _, views, out| {
        let frame = vec![0; (width * height * 4) as usize];
        for view in views {
            _ = drawn.send(view.screen);
            out.write_all(&frame)?;
        }
        Ok(())
    }));
    play_by_ear(&mut game, D, 1, 0);
    game.wait(ms(3_000));
    game.choose("Save video", &[Enter]);
    game.choose("Size", &[Left]);
    game.choose("Frames", &[Left]);
    (game, screens)
}

fn videos(home: &Home) -> Vec<String> {
    let files = home.folders().videos().read_dir().unwrap();
    files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn the_results_save_a_video_of_the_whole_play_with_its_progress_shown() {
    let home = Home::new();
    let (mut game, screens) = on_the_page(&home);
    game.choose("Save", &[Enter]);
    let mut scenes = screens.iter().map(|screen| match screen {
        Screen::Lanes(scene) => scene,
        other => panic!("{other:?}"),
    });
    assert_eq!(scenes.next().unwrap().combo, 0);
    assert!(scenes.any(|scene| scene.combo == 1));
    game.wait(ms(50));
    assert!(matches!(menu(&mut game).rows[0].value, Value::Progress(_, 0.3..0.7)));
    while menu(&mut game).rows[0].label == "Saving" {
        _ = screens.recv_timeout(Duration::from_millis(5));
        game.wait(ms(30));
    }
    let [name] = &videos(&home)[..] else { panic!("{}", menu(&mut game).text) };
    assert!(name.contains("_clicks_") && name.ends_with(".mp4"), "{name}");
    assert!(menu(&mut game).text.starts_with("Saved as") && menu(&mut game).text.ends_with(name));
}

#[test]
fn a_cancelled_video_leaves_no_file() {
    let home = Home::new();
    let (mut game, screens) = on_the_page(&home);
    game.choose("Save", &[Enter]);
    screens.recv().unwrap();
    drop(screens);
    game.tap(&[Esc]);
    let shown = view(&mut game);
    assert!(matches!(shown.screen, Screen::Results(_)));
    assert_eq!(
        (shown.notice.unwrap().as_str(), videos(&home)),
        ("Stopped, so no video was saved.", vec![])
    );
}
