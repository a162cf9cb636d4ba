//! `host` and `join`, over real sockets on this machine alone.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use crate::support::Home;

/// Returns it with its invite.
fn host(home: &Home, more: &[&str]) -> (Child, String) {
    let arguments = [&["host", "--headless", "--record", "host.dbr"], more].concat();
    let mut host = home.command(&arguments).stdout(Stdio::piped()).spawn().unwrap();
    let mut invite = String::new();
    BufReader::new(host.stdout.as_mut().unwrap()).read_line(&mut invite).unwrap();
    (host, invite)
}

#[test]
fn a_duel_is_stored_alike_by_both_players() {
    let home = Home::new();
    let (mut host, invite) = host(&home, &["--bot", "master", "--name", "Red"]);
    let join = ["join", &invite, "--headless", "--bot", "easy", "--record", "guest.dbr"];
    let told = home.printed(&join);
    assert!(host.wait().unwrap().success() && told.contains("\nRed won\n"), "{told}");
    let [one, two] = ["host.dbr", "guest.dbr"].map(|file| home.json(&["replay", "show", file]));
    assert!(one["hash"].is_string() && one["exchanges"].as_array().unwrap().len() > 10);
    assert_eq!((&one["hash"], &one["exchanges"]), (&two["hash"], &two["exchanges"]));
}

#[test]
fn three_race_and_each_keeps_their_own_play() {
    let home = Home::new();
    let (host, invite) =
        host(&home, &["first-light", "--mode", "race", "--players", "3", "--bot", "easy"]);
    let guests = ["master", "normal"].map(|level| {
        let arguments =
            ["join", &invite, "--headless", "--bot", level, "--record", &format!("{level}.dbr")];
        home.command(&arguments).stdout(Stdio::piped()).spawn().unwrap()
    });
    for player in guests.into_iter().chain([host]) {
        let told = String::from_utf8(player.wait_with_output().unwrap().stdout).unwrap();
        assert!(told.contains("Master bot won"), "{told}");
    }
    let score = |file| home.json(&["replay", "show", file])["result"]["score"].as_u64().unwrap();
    assert!(score("master.dbr") > score("normal.dbr") && score("normal.dbr") > score("host.dbr"));
}

#[test]
fn a_missing_song_a_damaged_invite_and_a_misspelt_network_are_each_named() {
    let (hosts, home) = (Home::new(), Home::new());
    let chart = hosts.click_song(&["1000"; 4], 500, 200);
    let (mut host, invite) = host(&hosts, &[chart.to_str().unwrap(), "--mode", "race"]);
    let refusal = home.refusal(&["join", &invite, "--headless"]);
    assert!(refusal.contains("not in your library. Race: Clicks"), "{refusal}");
    assert!(home.refusal(&["join", &invite[..30], "--headless"]).contains("cut short"));
    let mut misspelt = home.command(&["join", &invite, "--headless"]);
    let said =
        String::from_utf8(misspelt.env("DOWNBEAT_NETWORK", "lopback").output().unwrap().stderr);
    assert!(said.unwrap().contains("DOWNBEAT_NETWORK: the network \"lopback\""));
    host.kill().unwrap();
    host.wait().unwrap();
}
