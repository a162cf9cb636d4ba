#![no_main]

use std::time::Duration;

use downbeat_fuzz_targets::check_shown;
use downbeat_net::{Delivery, Guest, Host, News, Packet, Stance};

const SECRET: [u8; 12] = [0; 12];

// A guest is let in. Then each part of the bytes is a packet, from it or to it by its first byte.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut host = Host::new([0; 32], SECRET, true);
    let mut guests = [0, 1].map(|key| {
        let guest = Guest::new("A", Stance::default(), Some(SECRET), [key; 32]);
        let mut guest = if key == 0 { guest.owner() } else { guest };
        host.connected(Duration::ZERO, [key; 32]);
        guest.connected();
        guest
    });
    let parts = [&[][..]; 3].into_iter().chain(bytes.split(|byte| *byte == 0xfe));
    for (turn, part) in (0..).zip(parts) {
        let now = Duration::from_millis(100) * turn;
        if let [way, bytes @ ..] = part {
            let packet = Packet { bytes: bytes.into(), is_datagram: way & 1 > 0 };
            match way & 2 {
                0 => host.receive(now, [way >> 2 & 1; 32], &packet),
                _ => guests[1].receive(&packet),
            }
        }
        for (guest, key) in guests.iter_mut().zip(0..) {
            guest.update(now).iter().for_each(|packet| host.receive(now, [key; 32], packet));
            guest.room().members.iter().for_each(|member| check_shown(&member.name));
            guest.parting().into_iter().for_each(check_shown);
            for news in guest.take_news() {
                if let News::Chat { name, text } = news {
                    check_shown(name + &text);
                }
            }
        }
        for delivery in host.update(now) {
            if let Delivery::Send(key, packet) = delivery {
                guests[usize::from(key[0])].receive(&packet);
            }
        }
    }
});
