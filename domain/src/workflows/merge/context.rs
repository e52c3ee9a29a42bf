use std::collections::HashMap;

use poem_openapi::Enum;

use crate::{
    booking::{LockedLessonState, LockedMemberContext},
    passes::{PassView, load_member_passes},
    prelude::*,
    schedule::ClassBrief,
};

#[derive(Clone, Debug, Default, Serialize, Object)]
pub struct MergeOutcome {
    pub duplicate_name: String,
    /// Masked. The number used to sign in after the merge.
    pub kept_phone: Option<String>,
    /// Masked. Null unless both records had a number.
    pub discarded_phone: Option<String>,
    /// The duplicate's passes as they were before the merge.
    pub moved_passes: Vec<PassView>,
    /// The classes in which the duplicate's seat became the kept record's.
    pub moved_bookings: Vec<ClassBrief>,
    pub cancelled_bookings: Vec<CancelledBooking>,
}

/// A booking of either record that the merge ended without a charge.
#[derive(Clone, Debug, Serialize, Object)]
#[oai(rename = "MergeCancellation")]
pub struct CancelledBooking {
    pub class: ClassBrief,
    pub cause: CancellationCause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Enum)]
#[serde(rename_all = "snake_case")]
#[oai(rename_all = "snake_case", rename = "MergeCancellationCause")]
pub enum CancellationCause {
    /// The kept record has a confirmed booking at that time.
    Conflict,
    /// The kept record's acceptance was replaced by the duplicate's confirmed seat.
    AcceptanceReplaced,
    /// Both records were charged for the class.
    ChargedTwice,
}

/// The state that the steps of one merge share.
pub(super) struct MergeContext {
    pub kept_id: PersonId,
    pub duplicate_id: PersonId,
    /// Every class in which a booking may change, locked. They are reconciled at the end, so that a seat which only
    /// moves between the records is not offered to the waitlist.
    pub classes: HashMap<ClassId, LockedLessonState>,
    /// The two records, and those merged into them that have a charged booking. They only cover passes, and are not
    /// kept up to date.
    pub members: Vec<Locked<person::Model>>,
    pub outcome: MergeOutcome,
    pub audit: AuditContext,
}

impl MergeContext {
    /// Fails with `TransactionConflict`, which retries the merge, if the class gained a booking before it was locked.
    pub fn get_class(&mut self, id: ClassId) -> Result<&mut LockedLessonState> {
        self.classes.get_mut(&id).ok_or(Error::TransactionConflict)
    }

    /// Fails with `TransactionConflict` if the record `id` gained a charge before the members were locked.
    pub fn get_member(&self, id: PersonId) -> Result<&Locked<person::Model>> {
        self.members.iter().find(|member| member.id == id).ok_or(Error::TransactionConflict)
    }

    pub async fn load_passes(&self, tx: &mut StudioTx, member_id: PersonId) -> Result<Vec<Locked<pass::Model>>> {
        Ok(Locked::cover_all([self.get_member(member_id)?], load_member_passes(tx, vec![member_id]).await?)?)
    }

    /// Loads the kept record's passes, and its bookings around `lesson`.
    pub async fn load_kept_context(
        &self,
        tx: &mut StudioTx,
        lesson: &Locked<lesson::Model>,
    ) -> Result<LockedMemberContext> {
        LockedMemberContext::load_locked(tx, self.get_member(self.kept_id)?, lesson).await
    }

    pub fn record_cancellation(&mut self, class_id: ClassId, cause: CancellationCause) -> Result<()> {
        let class = self.get_class(class_id)?.lesson().into();
        self.outcome.cancelled_bookings.push(CancelledBooking { class, cause });
        Ok(())
    }
}
