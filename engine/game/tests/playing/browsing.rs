//! A large library: filters, packs, collections, pictures, and what the menus remember.

use std::collections::HashSet;
use std::fs;

use downbeat_handles::Named::{Backspace, Down, End, Enter, Esc, Left, Right, Tab};
use downbeat_sim::Rate;
use downbeat_view::{Gesture, ListBackdrop, Pointing, Target, Value};

use crate::bitmap::bitmap;
use crate::library::{add, drums, osu, search, select, sm, song_index, write};
use crate::player::*;

const BROWSE: Key = Key::Function(5);
const RANDOM: Key = Key::Function(2);
const LIKE: Key = Key::Function(6);

/// So many measures of sixteenths that run across the lanes.
fn stream(measures: usize) -> String {
    vec!["1000\n0100\n0010\n0001\n".repeat(4); measures].join(",\n")
}

/// Ant and Bee are in one pack, and Cat and Set in another.
fn stocked() -> Home {
    let home = Home::new();
    let file = |name: &str| home.folders().songs().join(name);
    let double =
        format!("#NOTES:dance-double::Hard:12::\n{};", ["11000011\n00111100\n"; 8].concat());
    write(file("Bugs/ant/a.sm"), &(sm("Ant", 60, "1000\n0100") + "#ARTIST:The Crème;" + &double));
    write(file("Bugs/bee/b.sm"), &sm("Bee", 240, &stream(150)));
    write(file("More/Pets/cat/c.sm"), &sm("Cat", 120, &stream(10)));
    write(file("More/Pets/set/1.osu"), &osu("Narrow", 4, 8));
    write(file("More/Pets/set/2.osu"), &osu("Wide", 7, 200));
    home
}

fn list(home: &Home) -> HeadlessGame {
    let mut game = home.title(KITTY);
    game.tap(&[Enter]);
    game
}

fn press(game: &mut HeadlessGame, key: Key) {
    game.key(key, Motion::Down);
}

fn selected(game: &mut HeadlessGame) -> String {
    let select = select(game);
    select.card(select.selected).unwrap().title.clone()
}

fn browse_to(game: &mut HeadlessGame, name: &str) -> Vec<String> {
    press(game, BROWSE);
    search(game, name);
    game.tap(&[Enter]);
    search(game, "")
}

#[test]
fn filters_find_songs_by_their_figures_and_one_chart_must_pass_them_all() {
    let (index, lists) = (Catalogue::of(&song_index(&stocked())), PlayerLists::default());
    let own = SongGroup::BuiltIn.songs(&index, &lists, (0..index.songs.len()).collect()).len();
    let own: Vec<_> = (own..index.songs.len()).collect();
    for (query, expected) in [
        ("stars>5", "Bee"),
        ("STARS >= 6 streams>90", "Bee"),
        ("stars>", "Ant Bee Cat Set"),
        ("keys=7", "Set"),
        ("keys:7k notes<100", ""),
        ("keys!=4", "Ant Set"),
        ("keys=4 level=12", ""),
        ("keys=8 level=12 chords=100%", "Ant"),
        ("length<2:00 length>10", "Cat Set"),
        ("length=2:29 length<2.5m", "Bee"),
        ("bpm=120 jacks>50", "Set"),
        ("artist=\"the creme\" ant", "Ant"),
        ("pack!=bugs title=t", "Cat Set"),
        ("unplayed cat", "Cat"),
        ("played", ""),
        ("stars>five", ""),
        ("stars>nan", ""),
    ] {
        let found = Query::parse(query).found(&index, &lists, &own);
        let titles: Vec<_> = found.iter().map(|song| index.songs[*song].title()).collect();
        assert_eq!(titles.join(" "), expected, "{query}");
    }
    assert_eq!(Query::parse("re:zero a=b").words, "re:zero a=b ");
    assert!(Query::parse("length<soon").mistake.unwrap().contains("length<2:30"));
}

#[test]
fn a_filter_is_typed_with_shift_and_opens_the_chart_that_passes_it() {
    let home = stocked();
    let mut game = list(&home);
    search(&mut game, "osu notes");
    game.send(Message::Typed('>'));
    assert_eq!(search(&mut game, ".100"), ["Set"]);
    let shown = select(&mut game);
    assert_eq!(
        (shown.search.unwrap().as_str(), shown.charts[shown.chart].tab().as_str()),
        ("osu notes>100", "Wide 7K")
    );
    search(&mut game, "x");
    assert!(select(&mut game).status.unwrap().text.contains("takes a number"));
}

#[test]
fn a_chart_has_its_own_games_rating_its_style_and_a_peak_that_follows_the_rate() {
    let home = stocked();
    let mut game = list(&home);
    let mut charts = |query: &str| {
        search(&mut game, query);
        let charts = select(&mut game).charts.into_iter();
        let charts = charts.map(|it| format!("{}, {}, {}", it.tab(), it.source_rating, it.peak));
        game.tap(&[Tab]);
        game.choose("Rate", &[Right; 10]);
        game.tap(&[Esc, Esc]);
        charts.collect::<Vec<_>>()
    };
    assert_eq!(charts("ant bugs"), ["Hard 4K, level 1, 1", "Hard 8K, level 12, 16"]);
    assert_eq!(charts("cat pets"), ["Hard, level 1, 12"]);
    let set = charts("set pets");
    assert!(set[1].starts_with("Wide 7K, osu! 2.") && set[1].ends_with(", 8"), "{set:?}");
}

#[test]
fn browsing_shows_one_folder_and_the_list_opens_there_until_it_has_gone() {
    let home = stocked();
    let mut game = list(&home);
    press(&mut game, BROWSE);
    let groups =
        select(&mut game).cards.into_iter().map(|it| format!("{} {}", it.title, it.byline));
    assert_eq!(
        groups.skip(4).collect::<Vec<_>>(),
        ["songs 4 songs", "Bugs 2 songs", "More 2 songs", "Pets 2 songs"]
    );
    game.tap(&[Esc]);
    assert_eq!(browse_to(&mut game, "bugs"), ["Ant", "Bee"]);
    assert_eq!(select(&mut game).charts.len(), 2);
    assert!(search(&mut game, "cat").is_empty());
    assert!(select(&mut game).status.unwrap().text.contains("in Bugs"));
    game.quit();
    assert_eq!(select(&mut list(&home)).heading, "Bugs");
    fs::remove_dir_all(home.folders().songs().join("Bugs")).unwrap();
    assert_eq!(select(&mut list(&home)).heading, "Songs");
}

#[test]
fn favourites_and_collections_are_kept_and_follow_a_song_that_moves() {
    let home = stocked();
    let mut game = list(&home);
    search(&mut game, "bee bugs");
    game.send(Message::Point(Pointing {
        gesture: Gesture::Click,
        target: Some(Target::Tool(2)),
        along: 0.0,
    }));
    assert!(select(&mut game).cards[0].is_favourite);
    game.tap(&[Tab]);
    game.choose("Collections", &[Enter, End]);
    game.send(Message::Typed('W'));
    "warm up".chars().for_each(|letter| press(&mut game, Key::typing(letter)));
    game.tap(&[Enter, End, Enter]);
    let labels =
        |game: &mut HeadlessGame| Vec::from_iter(menu(game).rows.into_iter().map(|it| it.label));
    assert_eq!(labels(&mut game), ["Favourites", "Warm up", "Collection 1", "New collection"]);
    game.tap(&[Backspace, Esc]);
    assert_eq!(labels(&mut game).len(), 4);
    game.tap(&[Backspace, Enter]);
    game.quit();

    let songs = home.folders().songs();
    fs::rename(songs.join("Bugs/bee"), songs.join("More/bee")).unwrap();
    let mut game = list(&home);
    assert_eq!(search(&mut game, "is:favourite"), ["Bee"]);
    assert_eq!(browse_to(&mut game, "warm"), ["Bee"]);
    assert_eq!(browse_to(&mut game, "favou"), ["Bee"]);
    press(&mut game, LIKE);
    assert!(browse_to(&mut game, "favou").is_empty());
    let lists = Library::open(&home.folders()).database.player_lists().unwrap();
    assert_eq!(Vec::from_iter(lists.collections.keys()), ["Warm up"]);
}

#[test]
fn random_goes_through_every_song_that_is_listed_before_any_comes_again() {
    let home = stocked();
    let mut game = list(&home);
    assert_eq!(search(&mut game, "stepmania").len(), 3);
    let mut seen = vec![selected(&mut game)];
    for key in [RANDOM, Key::Pad { pad: 1, button: Button::R1 }, RANDOM] {
        press(&mut game, key);
        seen.push(selected(&mut game));
    }
    assert_eq!(HashSet::<_>::from_iter(&seen[..3]).len(), 3, "{seen:?}");
    assert!(seen[3] != seen[2] && !select(&mut game).charts.is_empty());
}

#[test]
fn a_play_with_no_score_is_recent_too_and_takes_its_song_off_the_unplayed() {
    let home = stocked();
    for it in ["Bugs/ant", "More/Pets/cat"] {
        drums(&home.folders().songs().join(it).join("x.wav"), 1.0);
    }
    let mut game = list(&home);
    assert_eq!(search(&mut game, "unplayed stepmania bpm<200"), ["Ant", "Cat"]);
    for (left, notes) in [(&["Cat"][..], Some(160)), (&[], None)] {
        game.tap(&[Enter]);
        game.wait(ms(3_400));
        game.tap(&[Esc]);
        game.choose("Quit", &[Enter]);
        assert_eq!(search(&mut game, ""), left);
        assert_eq!(select(&mut game).charts.first().map(|chart| chart.notes), notes);
    }
    assert_eq!(browse_to(&mut game, "recent"), ["Cat", "Ant"]);
}

#[test]
fn pictures_are_read_for_songs_and_packs_and_a_broken_one_is_told_of_in_one_line() {
    let home = stocked();
    let file = |name: &str| home.folders().songs().join(name);
    let put = |name, size, colour| fs::write(file(name), bitmap(size, |_, _| colour)).unwrap();
    put("Bugs/ant/bn.bmp", [256, 80], [255, 0, 0]);
    put("Bugs/ant/bg.bmp", [32, 18], [0, 255, 0]);
    put("Bugs/any name.bmp", [16, 5], [0, 0, 255]);
    fs::write(file("Bugs/bee/banner.png"), "no image").unwrap();
    for it in ["Bugs/ant", "Bugs/bee"] {
        drums(&file(it).join("x.wav"), 1.0);
    }
    let mut game = home.title(Frontend::Window);
    game.tap(&[Enter]);
    game.wait(ms(7_000));
    assert_eq!(select(&mut game).backdrop, ListBackdrop::Stage);
    search(&mut game, "bugs");
    game.wait(ms(200));
    let shown = select(&mut game);
    let ListBackdrop::Picture(backdrop) = shown.backdrop else { panic!("{:?}", shown.backdrop) };
    let pictures = [shown.cover.unwrap(), shown.cards[0].thumbnail.clone().unwrap(), backdrop];
    assert_eq!(pictures.each_ref().map(|it| it.size()), [[256, 80], [18, 18], [32, 18]]);
    assert_eq!(pictures.map(|it| it.pixel(0, 0)[1]), [0, 255, 255]);
    assert_eq!(view(&mut game).notice, None, "only the selected song's is told of");

    game.tap(&[Down]);
    game.wait(ms(500));
    let shown = select(&mut game);
    assert_eq!((shown.cover, shown.backdrop), (None, ListBackdrop::Plain));
    assert!(view(&mut game).notice.unwrap().contains("banner.png is not a PNG"));
    press(&mut game, BROWSE);
    search(&mut game, "bugs");
    assert_eq!(select(&mut game).cover.unwrap().pixel(0, 0), [0, 0, 255, 255]);
}

#[test]
fn audio_leaves_the_list_once_a_chart_has_been_made_of_it_and_its_id_still_finds_it() {
    let (home, music) = (Home::new(), Home::new());
    let [kit, other] = ["kit.wav", "other/kit.wav"].map(|name| music.path().join(name));
    drums(&kit, 1.0);
    drums(&other, 0.5);
    add(&home, music.path());
    let library = Library::open(&home.folders());
    let id = library.identified(Song::read(&kit).unwrap()).id;
    fs::create_dir(home.folders().songs()).unwrap();
    make_chart(&library, &kit, &home.folders().songs().join("kit.sm"), &<_>::default()).unwrap();
    let mut game = list(&home);
    search(&mut game, "title=kit");
    let mut styles = Vec::from_iter(select(&mut game).cards.into_iter().map(|card| card.style));
    styles.sort();
    assert_eq!(styles, ["Audio", "Library", "StepMania"]);
    assert!(library.song_with_id(&id, Need::Beat).unwrap().is_bare_audio());
}

#[test]
fn the_menus_remember_their_options_and_the_command_line_keeps_its_defaults() {
    let home = Home::new();
    let mut game = list(&home);
    game.tap(&[Tab]);
    game.choose("Rate", &[Right, Right]);
    for option in ["Judge", "Mirror", "Hidden", "No fail", "Autoplay", "Practice"] {
        game.choose(option, &[Right]);
    }
    game.tap(&[Esc, Esc]);
    game.choose(
        "Duel",
        &[Enter, Down, Enter, Enter, Right, Enter, Down, Down, Right, Down, Down, Left],
    );
    let duel = menu(&mut game).rows;
    assert_eq!(duel[2].value, Value::Choice("Normal bot".into()));
    game.quit();

    let mut game = list(&home);
    assert_eq!(select(&mut game).options, ["1.10×", "Downbeat", "Mirror", "Hidden", "No fail"]);
    game.tap(&[Esc]);
    game.choose("Duel", &[Enter, Down, Enter, Enter, Enter]);
    assert_eq!(menu(&mut game).rows, duel);
    let mut game = home.start(home.taps(2), KITTY);
    play_by_ear(&mut game, D, 1, 0);
    game.quit();
    let about = home.take_replay().about;
    assert_eq!((about.rate, about.mods.mirror), (Rate::NORMAL, false));
}

#[test]
fn the_stored_list_is_used_until_any_song_file_or_id_changes() {
    let (home, progress) = (stocked(), Progress::default());
    let (library, songs) = (Library::open(&home.folders()), home.folders().songs());
    let changes: [&dyn Fn(); 5] = [
        &|| _ = write(songs.join("Bugs/ant/a.sm"), &sm("Anteater", 60, "1000")),
        &|| fs::rename(songs.join("More/Pets"), songs.join("Pets")).unwrap(),
        &|| _ = write(songs.join("broken.sm"), "#TITLE:x;"),
        &|| fs::remove_file(songs.join("Pets/set/2.osu")).unwrap(),
        &|| library.remember(&Song::read(&home.song(&["1000"])).unwrap()),
    ];
    library.catalogue(&progress).unwrap();
    for (number, change) in changes.into_iter().enumerate() {
        let (stored, state) = library.last_catalogue().unwrap();
        let made = Catalogue::of(&song_index(&home));
        assert!(
            stored.songs == made.songs && stored.left_out.len() == made.left_out.len(),
            "{number}"
        );
        assert!(library.newer_catalogue(&state, &progress).unwrap().is_none(), "{number}");
        change();
        assert!(library.newer_catalogue(&state, &progress).unwrap().is_some(), "{number}");
    }
    fs::write(home.folders().index(), "damaged").unwrap();
    assert!(library.catalogue(&progress).unwrap().songs.iter().any(|it| it.title() == "Anteater"));
}
