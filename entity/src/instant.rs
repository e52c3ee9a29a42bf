/// A point in time. Days and times of day belong to the studio's zone.
pub type Instant = chrono::DateTime<chrono::Utc>;
