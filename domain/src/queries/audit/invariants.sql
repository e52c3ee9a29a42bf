-- Each branch names one invariant and selects the rows that violate it.
-- $1 is the studio id. $2 is the offer cutoff: offers are only made for classes that start after it.
with
  l as not materialized (select * from lesson where studio_id = $1),
  b as not materialized (select * from booking where studio_id = $1),
  w as not materialized (select * from waitlist_entry where studio_id = $1),
  o as not materialized (select * from offer where studio_id = $1),
  p as not materialized (select * from pass where studio_id = $1),
  e as not materialized (select * from ledger_entry where studio_id = $1),
  seats as (
    select l.*,
      (select count(*) from b where b.lesson_id = l.id and b.status = 'confirmed') as booked,
      (select count(*) from b where b.lesson_id = l.id and b.status = 'awaiting_approval') as held,
      (select count(*) from o where o.lesson_id = l.id and o.status = 'open') as on_offer,
      (select count(*) from w where w.lesson_id = l.id and w.status = 'waiting') as queued
    from l),
  -- Start and end events of each lesson that occupies a resource, with running totals. Ends sort before starts.
  running as (
    select id, resource_id, at, change,
      sum(change) over cumulative as lessons, sum(change * is_class::int) over cumulative as classes
    from (select id, starts_at, ends_at, service_id is null as is_class, unnest(array[instructor_id, room_id]) as resource_id
      from l where cancelled_at is null and (service_id is null or confirmed > 0)) taken,
      lateral (values (starts_at, 1), (ends_at, -1)) as edge (at, change)
    where resource_id is not null
    window cumulative as (partition by resource_id order by at, change)),
  rented as (
    select type_id, starts_on + day_offset as day, count(*) as rentals
    from rental, generate_series(0, reserved_until - starts_on - 1) as day_offset where studio_id = $1 group by 1, 2),
  hold as (
    select p.id, ordinal, (dates ->> 'from')::date as first_day, (dates ->> 'through')::date as last_day
    from p, jsonb_array_elements(p.holds) with ordinality as holds (dates, ordinal)),
  adjustment as not materialized (
    select a.purchase_id, a.position, a.kind, a.days, a.starts_on, least(a.ends_on, (
        select min(ended.ends_on) from pass_adjustment ended
        where ended.studio_id = $1 and ended.target_id = a.id and ended.kind = 'hold_end')) as ends_on
    from pass_adjustment a where a.studio_id = $1 and not exists (
      select from pass_adjustment undo where undo.studio_id = $1 and undo.target_id = a.id and undo.kind = 'reversal')),
  active_deduction as (
    select * from e where booking_id is not null and reverses_id is null
      and not exists (select from e undo where undo.reverses_id = e.id)),
  violation as (
    select 'a class''s counts match its rows' as invariant, id from seats
    where (confirmed, awaiting_approval, offered, waiting) <> (booked, held, on_offer, queued)

    union all select 'no class has more seats taken than it has', id from seats
    where booked + held + on_offer > capacity

    union all select 'a free seat is offered while anyone waits', id from seats
    where starts_at > $2 and booked + held + on_offer < capacity and queued > on_offer

    union all select 'a class with a hold or a queue has a next deadline', id from seats
    where held + queued > 0 and due_at is null

    union all select 'a member has one live place in a class', member_id
    from (select lesson_id, member_id from b where ended_at is null
      union all select lesson_id, member_id from w where ended_at is null) active_entries
    group by lesson_id, member_id having count(*) > 1

    union all select 'a booking has its class''s times', b.id from b join l on l.id = b.lesson_id
    where (b.starts_at, b.ends_at) <> (l.starts_at, l.ends_at)

    -- The owner can reschedule a class into an overlap after confirming the conflict.
    union all select 'a member''s confirmed bookings do not overlap', id
    from (select b.id, b.starts_at, max(b.ends_at) over (partition by b.member_id order by b.starts_at, b.id
        rows between unbounded preceding and 1 preceding) as busy_until
      from b join l on l.id = b.lesson_id where b.status = 'confirmed' and l.rescheduled_at is null) member_bookings
    where starts_at < busy_until

    union all select 'a queue is in the order of joining', id
    from (select id, requested_at, lag(requested_at) over (partition by lesson_id order by sequence) as before
      from w where corrected_at is null) queue
    where requested_at < before

    union all select 'no offer passed over a waiter', o.id from o
    join w offered_entry on offered_entry.id = o.entry_id
    join w ahead on ahead.lesson_id = o.lesson_id
      and (ahead.requested_at, ahead.sequence) < (offered_entry.requested_at, offered_entry.sequence)
    where coalesce(ahead.corrected_at, '-infinity') < o.made_at and coalesce(ahead.ended_at, 'infinity') > o.made_at
      and not exists (select from o earlier where earlier.lesson_id = o.lesson_id and earlier.entry_id = ahead.id
        and earlier.made_at <= o.made_at and coalesce(earlier.ended_at, 'infinity') >= o.made_at)

    union all select 'an open offer is for a waiter', o.id from o
    join w on w.id = o.entry_id
    where o.status = 'open' and (w.status <> 'waiting' or w.member_id <> o.member_id)

    union all select 'an unsent offer has a text on its way, or one that the owner sees has failed', o.id from o
    where o.status = 'open' and o.delivery = 'unsent'
      and not exists (select from text_message t where t.studio_id = $1 and t.person_id = o.member_id
        and t.subject_id = o.id and t.status in ('requested', 'failed'))

    union all select 'an offer has a booking if and only if it was accepted', o.id from o
    where (o.status = 'accepted') <> exists (select from b where b.lesson_id = o.lesson_id and b.offer_id = o.id)

    union all select 'a balance is the sum of its ledger', p.id from p
    left join (select pass_id, sum(change) as sum, count(*) as entries, max(at) as at from e group by pass_id) ledger
      on ledger.pass_id = p.id
    where (p.balance, p.entries) is distinct from (ledger.sum, ledger.entries) or p.balance < 0
      or coalesce(p.posted_at, '-infinity') < ledger.at

    union all select 'a pass that was refunded or moved has no uses left', id from p
    where closed_on is not null and balance <> 0

    union all select 'each ledger entry continues the one before', id
    from (select *, row_number() over pass as expected_position, lag(balance_after, 1, 0) over pass as previous_balance
      from e window pass as (partition by pass_id order by position)) chain
    where position <> expected_position or balance_before <> previous_balance or balance_after <> balance_before + change

    union all select 'a restoration undoes exactly its deduction', undo.id from e undo
    join e on e.id = undo.reverses_id
    where (undo.pass_id, undo.booking_id, undo.change) is distinct from (e.pass_id, e.booking_id, -e.change)

    union all select 'a booking''s charge is its one standing deduction', b.id from b
    left join active_deduction d on d.booking_id = b.id
    left join p on p.id = d.pass_id
    where (b.charge = 'deducted') <> (d.id is not null)
      or (b.deduction_id, b.pass_id) is distinct from (d.id, d.pass_id)
      or p.member_id <> b.member_id or p.total is not null and d.change <> -1

    union all select 'a seat is charged unless it was given back or waived', id from b
    where case when ruling in ('waived', 'at_desk') then charge <> 'none'
      when status = 'late_cancelled' then (ruling is not null) <> (charge <> 'none')
      else (status = 'confirmed') <> (charge <> 'none') end

    union all select 'a cancelled class has no seat taken, no queue and no charge', id from seats
    where cancelled_at is not null
      and (booked + held + queued > 0 or exists (select from b where b.lesson_id = seats.id and b.charge <> 'none'))

    union all select 'only a confirmed booking has an attendance mark', id from b
    where attendance is not null and status <> 'confirmed'

    union all select 'a class has its instructor and room to itself', id from running where classes > 0 and lessons > 1

    -- The appointment that was booked last was checked against all the others.
    union all select 'no more appointments run at once than their hours allowed', id from running r
    where change = 1 and lessons > 1 and classes = 0 and not exists (
      select from l where r.resource_id in (l.instructor_id, l.room_id) and l.starts_at > r.at - interval '1 day'
        and l.starts_at <= r.at and r.at < l.ends_at and l.confirmed > 0 and l.at_once >= r.lessons)

    union all select 'an appointment has 1 to 3 seats, a resource and no queue', id from seats
    where service_id is not null and (capacity not between 1 and 3 or num_nonnulls(instructor_id, room_id) = 0
      or held + queued > 0 or not exists (select from b where b.lesson_id = seats.id))

    union all select 'a weekly series has only appointments', b.id from b join l on l.id = b.lesson_id
    where b.series_id is not null and l.service_id is null

    union all select 'a date has as many reserved as it has rentals, and no more than its stock', type_id
    from (select * from rental_day where studio_id = $1) d full join rented using (type_id, day)
    where coalesce(reserved, 0) <> coalesce(rentals, 0) or rentals > stock + overbooked_count

    union all select 'a rental holds all of its days until it ends, and none once it is called off', id from rental
    where studio_id = $1 and (ended_at is null and reserved_until <> returns_on
      or status in ('cancelled', 'lapsed', 'merged') and reserved_until <> starts_on)

    union all select 'a pass''s holds are in order, apart and 1 to 366 days long', id
    from (select id, first_day, last_day, lag(last_day) over (partition by id order by ordinal) as previous_last_day from hold) h
    where first_day <= previous_last_day or last_day - first_day not between 0 and 365

    -- A pass that a merge closed keeps the dates that it had then.
    union all select 'a pass''s holds are those of its records', id from p
    where moved_to is null and holds <> (
      select coalesce(jsonb_agg(jsonb_build_object('from', a.starts_on, 'through', a.ends_on) order by a.starts_on), '[]')
      from adjustment a where a.purchase_id = p.purchase_id and a.kind = 'hold')

    -- Compares counts of valid days. The purchased days, and each guarantee, are added to the extensions made after them.
    union all select 'a pass''s last day follows from its records', id from p
    where moved_to is null and ends_on - starts_on + 1 - (
        select coalesce(sum(greatest(least(a.ends_on, p.ends_on) - greatest(a.starts_on, p.starts_on) + 1, 0)), 0)
        from adjustment a where a.purchase_id = p.purchase_id and a.kind = 'hold') <> (
      select max(base.days + (
        select coalesce(sum(a.days), 0) from adjustment a
        where a.purchase_id = p.purchase_id and a.kind = 'extension' and a.position > base.position))
      from (select 0 as position, p.days::bigint as days
        union all select g.position, g.ends_on - p.starts_on + 1 - (
            -- The holds as they were when the guarantee was recorded.
            select coalesce(sum(greatest(least(a.ends_on, later.ends_on, g.ends_on) - greatest(a.starts_on, p.starts_on) + 1, 0)), 0)
            from pass_adjustment a, lateral (
              select min(t.ends_on) as ends_on, count(*) filter (where t.kind = 'reversal') as reversals from pass_adjustment t
              where t.studio_id = $1 and t.target_id = a.id and t.position < g.position) later
            where a.studio_id = $1 and a.purchase_id = p.purchase_id and a.kind = 'hold' and a.position < g.position
              and later.reversals = 0)
          from adjustment g where g.purchase_id = p.purchase_id and g.kind = 'returned_use') base)

    union all select 'a granted use has the ledger entry that made it', a.id from pass_adjustment a
    left join e on e.id = a.ledger_id
    where a.studio_id = $1 and a.kind <> 'terms_correction' and a.uses <> coalesce(e.change, 0)

    union all select 'a series has one class at a time', id
    from (select id, starts_at, max(ends_at) over (partition by slot_id order by starts_at, id
        rows between unbounded preceding and 1 preceding) as busy_until
      from l where slot_id is not null and cancelled_at is null) series
    where starts_at < busy_until

    union all select 'an occurrence has a weekly original date that its rule has generated', l.id from l
    join weekly_slot s on s.studio_id = $1 and s.id = l.slot_id
    where (l.original_on - s.starts_on) % 7 <> 0 or l.original_on not between s.starts_on and s.next_on - s.day_offset - 7

    union all select 'a lesson has a category of its kind', l.id from l
    join lesson_category c on c.studio_id = $1 and c.id = l.category_id where c.kind <> l.kind

    union all select 'a pass lists existing categories of its kind', p.id
    from p cross join unnest(p.category_ids) as listed (id)
    left join lesson_category c on c.studio_id = $1 and c.id = listed.id where c.id is null or c.kind <> p.kind

    union all select 'a class with a head count check has a deadline no later than it', id from l
    where head_count_at < coalesce(due_at, 'infinity')

    union all select 'a class that missed its minimum is cancelled', id from l where has_missed_minimum and cancelled_at is null

    union all select 'a lesson that a substitution assigned is taught by its substitute', l.id from l
  left join substitution s on s.studio_id = $1 and s.id = l.substitution_id
  where l.substitution_id is not null and (s.substitute_id is distinct from l.instructor_id or s.lesson_id <> l.id)

  union all select 'a substitution is between instructors, for at most 366 days', s.id from substitution s
  join resource r on r.studio_id = $1 and r.id in (s.instructor_id, s.substitute_id)
  where s.studio_id = $1 and (r.kind <> 'instructor' or s.ends_on - s.starts_on > 365)

  union all select 'a closure is 1 to 366 days long', id from closure
    where studio_id = $1 and ends_on - starts_on not between 0 and 365

    -- The owner can reschedule a class to a closed date, and a time zone change can shift one there.
    union all select 'the template holds no class on a closed date', l.id from closure c
    join studio s on s.studio_id = $1
    join l on l.starts_at > c.created_at
      and l.starts_at >= c.starts_on::timestamp at time zone (s.settings ->> 'timezone')
      and l.starts_at < (c.ends_on + 1)::timestamp at time zone (s.settings ->> 'timezone')
    where c.studio_id = $1 and not c.is_lifted and l.slot_id is not null and l.cancelled_at is null and l.rescheduled_at is null
      and not exists (select from history h where h.studio_id = $1 and h.id > c.id and h.event = 'settings_changed')

    -- As of the last refresh. A read recomputes the members who have a later event, also on a merged record.
    union all select 'a cached row of the member table matches its records', m.id from person m
    join member_summary_refresh r on r.studio_id = $1
    join studio t on t.studio_id = $1
    left join member_summary s on s.studio_id = $1 and s.member_id = m.id,
    lateral (
      select sum(case when total is null then 2147483647 else balance end) as uses, count(*) as pass_count from p
      where p.member_id = m.id and closed_on is null and ends_on >= (r.refreshed_at at time zone (t.settings ->> 'timezone'))::date) passes,
    lateral (
      select count(*) filter (where charge = 'owed') as uses_owed, max(starts_at) filter (
        where status = 'confirmed' and attendance is distinct from 'no_show' and starts_at <= r.refreshed_at) as last_visit_at
      from b where b.member_id = m.id) bookings
    where m.studio_id = $1 and m.is_member and not m.is_erased and m.merged_into is null
      and (s.name, s.instructor_id, s.is_guest, s.uses, cardinality(s.pass_names), s.uses_owed, s.last_visit_at) is distinct from
        (m.name, m.instructor_id, m.is_guest, passes.uses, passes.pass_count, bookings.uses_owed, bookings.last_visit_at)
      and m.id not in (select merged_into from person where studio_id = $1 and merged_into is not null)
      and m.id not in (
        select coalesce(h.member_id, b.member_id) from history h left join b on b.lesson_id = h.lesson_id and h.member_id is null
        where h.studio_id = $1 and h.id > (select event_id from member_summary_refresh where studio_id = $1)
          and coalesce(h.member_id, b.member_id) is not null)

    union all select 'an assigned instructor is not a room', m.id from person m
    join resource r on r.studio_id = $1 and r.id = m.instructor_id
    where m.studio_id = $1 and r.kind <> 'instructor'

    union all select 'a login is not linked to a room', m.id from person m
    join resource r on r.studio_id = $1 and r.id = m.resource_id
    where m.studio_id = $1 and r.kind <> 'instructor'

    union all select 'staff have a number to sign in with', id from person
    where studio_id = $1 and (is_owner or staff_role is not null) and phone is null

    union all select 'a standing booking is an active member''s', s.id from standing s
    join person m on m.studio_id = $1 and m.id = s.member_id
    where s.studio_id = $1 and s.ended_at is null and not (m.is_member and m.is_active)

    -- After a merge, the booking may belong to the duplicate record.
    union all select 'a standing booking that was not refused made a booking', t.lesson_id from standing_try t
    where t.studio_id = $1 and t.refusal is null and not exists (
      select from b join person m on m.studio_id = $1 and m.id = b.member_id
      where b.lesson_id = t.lesson_id and (m.id = t.member_id or m.merged_into is not null))

    union all select 'a caution has its member''s consent to health data', c.id from caution c
    where c.studio_id = $1 and (select is_granted from consent
      where studio_id = $1 and member_id = c.member_id and purpose = 'health' order by id desc limit 1) is not true

    union all select 'an erased or merged record has no consent, caution or lesson note', m.id from person m
    where m.studio_id = $1 and (m.is_erased or m.merged_into is not null) and m.id in (
      select member_id from consent where studio_id = $1 union all select member_id from caution where studio_id = $1
      union all select member_id from lesson_note where studio_id = $1)

    union all select 'a teaching feed is a staff member''s', f.id from teaching_feed f
    join person m on m.studio_id = $1 and m.id = f.person_id
    where f.studio_id = $1 and not m.is_owner and m.staff_role is null

    union all select 'one seat is charged once', member_id from b
    where charge <> 'none' group by lesson_id, member_id having count(*) > 1)
select invariant, array_agg(distinct id) as ids from violation group by invariant order by invariant
