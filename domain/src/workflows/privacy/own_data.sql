-- $1 is the studio, and $2 the member. Records that were merged into the member are included.
-- $3 is false if staff may hold the session, since the front desk may not read lesson notes.
with recursive member_records (id) as (
  select $2::uuid union all select p.id from member_records join person p on p.studio_id = $1 and p.merged_into = member_records.id)
select jsonb_build_object(
  'name', m.name, 'phone', m.phone, 'language', m.language, 'created_at', m.created_at,
  'staff_role', case when m.is_owner then 'owner' else m.staff_role end, 'grants', m.grants,
  'instructor', (select r.name from resource r where r.studio_id = $1 and r.id = m.instructor_id),
  'passes', array(select to_jsonb(p) - 'studio_id' - 'member_id' || jsonb_build_object(
    'categories', array(select name from lesson_category c where c.studio_id = $1 and c.id = any (p.category_ids) order by c.id),
    'ledger', array(
      select to_jsonb(entry) from (
        select e.at, e.kind, e.change, e.balance_after, e.booking_id,
          (select body from note n where n.studio_id = $1 and n.id = e.note_id) as reason
        from ledger_entry e where e.studio_id = $1 and e.pass_id = p.id order by e.position) entry),
    'adjustments', array(select to_jsonb(adjustment) from (
      select a.at, a.kind, a.days, a.uses, a.starts_on, a.ends_on, a.previous_terms
      from pass_adjustment a where a.studio_id = $1 and a.purchase_id = p.purchase_id order by a.position) adjustment))
    from pass p where p.studio_id = $1 and p.member_id = any (array(table member_records)) order by p.id),
  'bookings', array(select to_jsonb(booking) from (
    select b.id, l.name as class, b.starts_at, b.status, b.charge, b.attendance, b.cancel_reason, b.created_at, b.ended_at,
      (select body from note n where n.studio_id = $1 and n.id = b.note_id) as note
    from booking b join lesson l on l.studio_id = $1 and l.id = b.lesson_id
    where b.studio_id = $1 and b.member_id = any (array(table member_records)) order by b.starts_at) booking),
  'waits', array(select to_jsonb(wait) from (
    select l.name as class, l.starts_at, w.requested_at, w.status, w.ended_at
    from waitlist_entry w join lesson l on l.studio_id = $1 and l.id = w.lesson_id
    where w.studio_id = $1 and w.member_id = any (array(table member_records)) order by w.requested_at) wait),
  'offers', array(select to_jsonb(offer) from (
    select l.name as class, l.starts_at, o.status, o.made_at, o.deadline, o.ended_at
    from offer o join lesson l on l.studio_id = $1 and l.id = o.lesson_id
    where o.studio_id = $1 and o.member_id = any (array(table member_records)) order by o.made_at, o.id) offer),
  'standing_bookings', array(select jsonb_build_object('class', w.name, 'time', w.time, 'ended_at', s.ended_at)
    from standing s join weekly_slot w on w.studio_id = $1 and w.id = s.slot_id
    where s.studio_id = $1 and s.member_id = any (array(table member_records)) order by s.id),
  'rentals', array(select to_jsonb(r) - 'studio_id' - 'member_id' from rental r
    where r.studio_id = $1 and r.member_id = any (array(table member_records)) order by r.starts_on),
  'consents', array(select to_jsonb(consent) from (
    select purpose, is_granted, signed_on, at from consent where studio_id = $1 and member_id = $2 order by id) consent),
  'cautions', case when $3 then array(select to_jsonb(caution) from (
    select text, ends_on, created_at from caution where studio_id = $1 and member_id = $2 order by id) caution) end,
  'lesson_notes', case when $3 then array(select to_jsonb(lesson_note) from (
    select text, created_at, edited_at from lesson_note where studio_id = $1 and member_id = $2 order by id) lesson_note) end,
  'texts', array(select jsonb_build_object('kind', kind, 'status', status, 'due_at', due_at) from text_message
    where studio_id = $1 and person_id = any (array(table member_records)) order by id)) as data
from person m where m.studio_id = $1 and m.id = $2
