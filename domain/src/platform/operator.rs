use std::sync::{Arc, LazyLock};

use crate::{
    kernel::{CONSOLE_SLUG, Studio},
    prelude::*,
};

static PLATFORM_STUDIO: LazyLock<Arc<Studio>> = LazyLock::new(|| {
    let reserved = Studio::placeholder(StudioId(uuid::Uuid::nil()));
    Arc::new(Studio { slug: CONSOLE_SLUG.into(), ..Arc::unwrap_or_clone(reserved) })
});

/// Returns the reserved studio. Every platform operation takes a transaction of this studio.
pub fn get_platform_studio() -> &'static Arc<Studio> {
    &PLATFORM_STUDIO
}

/// Proof that an admin is signed in.
#[derive(Clone, Debug, Serialize, Object)]
#[non_exhaustive]
pub struct Operator {
    pub id: AdminId,
    pub name: String,
    /// The client IP address of this request, as recorded in the log.
    pub address: String,
}
