-- One member's audit events, ledger entries and text messages, newest first. Ids increase with time.
-- $1 is the studio, $2 the member, $3 the cursor (an exclusive upper bound on id), and $4 the limit.
with timeline_entry as (
  (select h.id, h.at, h.event, null as ledger_kind, null as text_kind, null as text_status, h.lesson_id,
     h.subject_id, h.note_id, h.actor_role, h.actor_id, null::uuid as pass_id, null::int as change, null::int as balance_after
   from history h
   -- These events would duplicate a ledger entry (pass issued or changed) or a text message (offer sent).
   where h.studio_id = $1 and h.member_id = $2 and h.id < $3 and h.event not in ('pass_issued', 'pass_changed', 'offer_sent')
   order by h.id desc limit $4)
  union all
  (select e.id, e.at, null, e.kind, null, null,
     (select b.lesson_id from booking b where b.studio_id = $1 and b.id = e.booking_id),
     null, e.note_id, e.actor_role, e.actor_id, e.pass_id, e.change, e.balance_after
   from pass p, lateral (
      select * from ledger_entry where studio_id = $1 and pass_id = p.id and id < $3 order by id desc limit $4) e
    where p.studio_id = $1 and p.member_id = $2
   order by e.id desc limit $4)
  union all
  (select t.id, coalesce(t.taken_at, t.due_at), null, null, t.kind, t.status, t.lesson_id,
     null, null, 'system', null, null, null, null
   from text_message t
   -- Messages that this person receives as an owner are about other people.
   where t.studio_id = $1 and t.person_id = $2 and t.id < $3
     and t.kind not in ('approval_request', 'approval_reminder', 'offer_unreachable', 'rental_requested',
       'lesson_booked', 'lesson_cancelled')
   order by t.id desc limit $4)
  order by id desc limit $4)
select m.*, p.name as pass_name, b.cancel_reason, w.requested_at, w.sequence
from timeline_entry m
left join pass p on p.studio_id = $1 and p.id = coalesce(m.pass_id, case m.event when 'pass_extended' then m.subject_id end)
left join booking b on b.studio_id = $1 and b.id = m.subject_id and m.event in ('cancelled', 'cancelled_late')
left join offer o on o.studio_id = $1 and o.id = m.subject_id and m.event = 'offer_made'
left join waitlist_entry w on w.studio_id = $1 and w.id = o.entry_id
order by m.id desc
