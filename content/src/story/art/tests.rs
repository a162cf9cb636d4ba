use super::*;

/// Each is a real picture, of one size with the others, and unlike them.
fn assert_a_set(images: &[&Image], name: &str) {
    for (index, image) in images.iter().enumerate() {
        assert_eq!((image.width, image.height), (images[0].width, images[0].height), "{name}");
        assert_eq!(image.pixels.len(), image.width * image.height, "{name}");
        let inked = image.pixels.iter().flatten().count();
        assert!(inked > image.pixels.len() / 5, "{name}: frame {index} is nearly empty");
        assert!(inked < image.pixels.len(), "{name}: frame {index} has no silhouette");
        assert!(!images[..index].contains(image), "{name}: frame {index} repeats another");
    }
}

#[test]
fn every_speaker_has_every_mood_silent_and_talking() {
    for speaker in Speaker::ALL {
        for (size, expected) in [(Size::Small, (28, 30)), (Size::Large, (44, 52))] {
            let faces =
                [false, true].map(|open| Mood::ALL.map(|mood| portrait(speaker, mood, open, size)));
            let name = format!("{size:?} {speaker:?}");
            assert_a_set(faces.as_flattened(), &name);
            assert_eq!((faces[0][0].width, faces[0][0].height), expected, "{name}");
        }
    }
}

#[test]
fn every_speaker_has_every_mood_in_the_window_too() {
    for speaker in Speaker::ALL {
        for pose in Mood::ALL.map(Mood::name).into_iter().chain(["talk"]) {
            assert!(bust(speaker).can(pose), "{speaker:?} lacks `{pose}`");
        }
    }
}

#[test]
fn odette_takes_off_her_beret_and_nothing_else() {
    for size in [Size::Small, Size::Large] {
        let [hatted, bare] =
            [portrait, bareheaded_portrait].map(|it| it(Speaker::Odette, Mood::Sad, false, size));
        assert_a_set(&[hatted, bare], "Odette");
        let half = hatted.pixels.len() / 2;
        assert_eq!(hatted.pixels[half..], bare.pixels[half..]);
    }
}

#[test]
fn every_place_has_its_own_landmark() {
    let landmarks = PLACES.map(landmark);
    assert_a_set(&landmarks, "landmarks");
    assert!(landmarks[0].width <= 14 && landmarks[0].height <= 12);
    assert_eq!(landmark("Harbour"), landmark("harbour"));
    assert_eq!(landmark("nowhere"), landmark("subway"));
}

#[test]
fn layers_stack_in_order_and_repeat_their_frames() {
    let text = "inks = { a = 0x010203, b = 0x040506 }
        small = [{ frames = 'aa.' }, { at = [1, 0], frames = 'b. .b' }]";
    let figure: CastFigure = toml::from_str(text).unwrap();
    let (a, b) = (Some([1, 2, 3]), Some([4, 5, 6]));
    assert_eq!(figure.image(Size::Small, 0).pixels, [a, b, None]);
    assert_eq!(figure.image(Size::Small, 1).pixels, [a, a, b]);
}

#[test]
fn an_unknown_ink_is_named() {
    let error =
        toml::from_str::<CastFigure>("inks = {}\nsmall = [{ frames = 'x' }]").err().unwrap();
    assert!(error.to_string().contains("`x` is not an ink"), "{error}");
}
