use hmac::{Hmac, KeyInit, Mac};
use secrecy::{ExposeSecret, SecretString};
use sha2::Sha256;

/// Derives sign-in codes and offer links from the server's secret, so that neither is stored.
#[derive(Clone, Debug)]
pub struct Keys(SecretString);

impl Keys {
    pub fn new(secret: SecretString) -> Self {
        Self(secret)
    }

    /// `purpose` provides domain separation: a value derived for one purpose is invalid for any other.
    pub(crate) fn derive(&self, purpose: &str, studio: binjari_entity::StudioId, subject: &[u8]) -> [u8; 32] {
        Hmac::<Sha256>::new_from_slice(self.0.expose_secret().as_bytes())
            .expect("HMAC accepts a key of any length")
            .chain_update(purpose)
            .chain_update([0])
            .chain_update(studio.0)
            .chain_update(subject)
            .finalize()
            .into_bytes()
            .into()
    }
}
