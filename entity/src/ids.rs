use std::{fmt, str::FromStr};

use poem_openapi::NewType;
use postgres_types::FromSql;
use sea_orm::{DbErr, DeriveValueType, TryFromU64};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

macro_rules! ids {
    ($($name:ident),* $(,)?) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize, DeriveValueType, FromSql, NewType)]
        #[sea_orm(try_getable_array)]
        #[postgres(transparent)]
        #[oai(from_multipart = false, to_header = false)]
        pub struct $name(pub Uuid);

        impl $name {
            /// Generates a UUIDv7. Ids are time-ordered, so that inserts append to the index.
            pub fn generate() -> Self {
                Self(Uuid::now_v7())
            }
        }

        impl From<$name> for Uuid {
            fn from(id: $name) -> Self {
                id.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl FromStr for $name {
            type Err = uuid::Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                text.parse().map(Self)
            }
        }

        impl TryFromU64 for $name {
            fn try_from_u64(_: u64) -> Result<Self, DbErr> {
                Err(DbErr::ConvertFromU64(stringify!($name)))
            }
        }
    )*};
}

ids!(
    AdjustmentId,
    AdminId,
    ApiTokenId,
    BatchId,
    BookingId,
    CautionId,
    CategoryId,
    ClassId,
    ClosureId,
    CodeId,
    ConsentId,
    CorrectionId,
    EntryId,
    FeedId,
    HistoryId,
    HolidayId,
    LedgerId,
    LessonNoteId,
    NoteId,
    OfferId,
    PassId,
    PassTypeId,
    PersonId,
    PlanId,
    RentalId,
    RentalTypeId,
    ResourceId,
    SeriesId,
    ServiceId,
    SlotId,
    StandingId,
    StatementId,
    StudioId,
    SubstitutionId,
    TextId,
    UploadId,
);
