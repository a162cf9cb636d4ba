//! A player's own spectators, from the model to the stands.

use crate::support::Home;

#[test]
fn what_cannot_be_baked_is_refused_and_nothing_is_written() {
    let home = Home::new();
    std::fs::write(home.file("fan.glb"), "a fan").unwrap();
    let error = home.refusal(&["crowd", "bake", "fan.glb", "-o", "crowd.dbc"]);
    let cause = if cfg!(feature = "window") { "fan.glb: it is not a valid" } else { "no window" };
    assert!(error.contains(cause), "{error}");
    assert!(!home.path().join("crowd.dbc").exists());
}

#[cfg(feature = "window")]
mod stands {
    use downbeat_gfx::crowd::{Baked, TintedPart};

    use crate::support::{Home, public};

    const CROWD: &str = "fighters/crowd.dbc";

    fn render() -> Vec<&'static str> {
        "replay render duel.dbr --at 9 -o shot.png --size 160x90 --crowd 300".split(' ').collect()
    }

    fn after_a_duel() -> Home {
        let home = Home::new();
        home.printed(&[
            "duel",
            "--p1",
            "hard",
            "--seed",
            "1",
            "--headless",
            "--record",
            "duel.dbr",
        ]);
        std::fs::create_dir_all(home.file("fighters")).unwrap();
        home
    }

    fn shot(home: &Home) -> Vec<u8> {
        home.printed(&render());
        std::fs::read(home.file("shot.png")).unwrap()
    }

    #[test]
    fn a_crowd_file_fills_the_stands_and_a_damaged_one_is_refused() {
        let home = after_a_duel();
        let (ours, path) = (shot(&home), home.path().join(CROWD));
        let mut baked = Baked::own();
        std::fs::write(&path, baked.encode()).unwrap();
        assert!(shot(&home) == ours);
        baked.vertices.iter_mut().for_each(|vertex| vertex.part = TintedPart::Own as u32);
        std::fs::write(&path, baked.encode()).unwrap();
        assert!(shot(&home) != ours);
        std::fs::write(&path, &std::fs::read(&path).unwrap()[..1000]).unwrap();
        let error = home.refusal(&render());
        assert!(error.contains("crowd.dbc: it is damaged"), "{error}");
    }

    #[test]
    #[ignore = "needs DOWNBEAT_TEST_DATA"]
    fn each_sample_model_is_baked_and_seated() {
        let home = after_a_duel();
        let mut shots = vec![shot(&home)];
        for name in ["CesiumMan", "Fox", "RiggedFigure"] {
            let model = public(&format!("models/{name}.glb"));
            home.printed(&["crowd", "bake", model.to_str().unwrap(), "-o", CROWD]);
            let shot = shot(&home);
            assert!(!shots.contains(&shot), "{name}");
            shots.push(shot);
        }
    }
}
