//! The one line that a host passes to friends.

use std::fmt;
use std::net::SocketAddr;
use std::str::FromStr;

use anyhow::{Context, Error};
use data_encoding::BASE32_DNSSEC as BASE32;
use downbeat_net::{PeerKey, Secret};
use serde::{Deserialize, Serialize};

const PREFIX: &str = "downbeat";
pub(crate) const ADDRESSES_MAX: usize = 6;
const LETTERS_MAX: usize = 1_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Invite {
    /// Only the holder of this key can answer as the host.
    pub host: PeerKey,
    /// A room from the local list has none, so its guests knock.
    pub secret: Option<Secret>,
    pub addresses: Vec<SocketAddr>,
    pub relay: Option<String>,
}

impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bytes = postcard::to_allocvec(self).map_err(|_| fmt::Error)?;
        write!(f, "{PREFIX}{}", BASE32.encode(&bytes))
    }
}

impl FromStr for Invite {
    type Err = Error;

    /// Spaces, line breaks and a frame that was copied along with it are passed over.
    fn from_str(text: &str) -> Result<Self, Error> {
        let letters = text.chars().filter(char::is_ascii_alphanumeric).take(LETTERS_MAX);
        let letters = letters.collect::<String>().to_ascii_lowercase();
        let (_, code) = letters
            .split_once(PREFIX)
            .context("that is not an invite; one begins with \"downbeat\"")?;
        let bytes = BASE32.decode(code.as_bytes()).unwrap_or_default();
        match postcard::take_from_bytes::<Self>(&bytes) {
            Ok((invite, [])) if invite.addresses.len() <= ADDRESSES_MAX => Some(invite),
            _ => None,
        }
        .context("that invite is damaged or cut short; copy the whole of it again")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_invite_survives_being_wrapped_and_is_refused_when_cut() {
        let (addresses, relay) =
            (vec!["127.0.0.1:7".parse().unwrap()], Some("http://relay".into()));
        let invite = Invite { host: [7; 32], secret: Some([9; 12]), addresses, relay };
        let text = invite.to_string();
        let wrapped = format!("│ {} │\n│ {} │", &text[..50], text[50..].to_uppercase());
        assert_eq!(wrapped.parse::<Invite>().unwrap(), invite);
        assert!((0..text.len()).all(|end| text[..end].parse::<Invite>().is_err()));
    }
}
