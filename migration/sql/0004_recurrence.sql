-- A weekly slot becomes a rule with a start date, and each of its lessons an occurrence with an original date and
-- a list of overridden fields. No lesson's times change.

alter table weekly_slot
  add column starts_on date,
  add column day_offset integer not null default 0;
alter table lesson
  add column original_on date,
  add column overrides text[] not null default '{}' constraint lesson_overrides check (overrides
    <@ '{name,date,time,minutes,capacity,instructor,room,booking_open,waitlist_open}'),
  add column awaits_reopening boolean not null default false,
  add column missed_series_edit boolean not null default false,
  add column ignores_holiday boolean not null default false,
  add column previous_starts_at timestamptz;
grant update (day_offset) on weekly_slot to binjari_app;
grant update (overrides, awaits_reopening, missed_series_edit, ignores_holiday, previous_starts_at) on lesson to binjari_app;

-- A slot generated one lesson a week, in the order of their UUIDv7 ids, and `next_on` is a week after the last.
-- Counting back from it gives the original date of a lesson that has been moved since.
call migrate_each_studio($$
  update lesson l set original_on = o.original_on, overrides = o.overrides
  from (
    select l.id, l.original_on, array_remove(array[
        case when l.name <> s.name then 'name' end,
        case when local_start::date <> l.original_on then 'date' end,
        case when local_start::time <> s.time then 'time' end,
        case when l.ends_at - l.starts_at <> s.minutes * interval '1 minute' then 'minutes' end,
        case when l.capacity <> s.capacity then 'capacity' end,
        case when l.instructor_id is distinct from s.instructor_id then 'instructor' end,
        case when l.room_id is distinct from s.room_id then 'room' end,
        case when l.booking_open <> s.booking_open then 'booking_open' end,
        case when l.waitlist_open <> s.waitlist_open then 'waitlist_open' end], null) as overrides
    from (
      select l.id, l.slot_id, l.name, l.starts_at, l.ends_at, l.capacity, l.instructor_id, l.room_id, l.booking_open,
        l.waitlist_open, l.starts_at at time zone (t.settings ->> 'timezone') as local_start,
        s.next_on - 7 * (row_number() over (partition by l.slot_id order by l.id desc))::integer as original_on
      from lesson l
      join weekly_slot s on s.studio_id = $1 and s.id = l.slot_id
      join studio t on t.studio_id = $1
      where l.studio_id = $1) l
    join weekly_slot s on s.studio_id = $1 and s.id = l.slot_id) o
  where l.studio_id = $1 and l.id = o.id$$,
  $$select count(*) from lesson where studio_id = $1 and slot_id is not null$$);

call migrate_each_studio($$
  update weekly_slot s set starts_on = coalesce(
    (select min(l.original_on) from lesson l where l.studio_id = $1 and l.slot_id = s.id), s.next_on)
  where s.studio_id = $1$$,
  $$select count(*) from weekly_slot where studio_id = $1$$);

do $$
declare
  -- Of two overlapping occurrences, the one that is not at the rule's date and time, or else the earlier one.
  is_duplicate constant text := $sql$
    l.studio_id = $1 and l.slot_id is not null and l.cancelled_at is null and exists (
      select from lesson o
      where o.studio_id = $1 and o.slot_id = l.slot_id and o.cancelled_at is null
        and o.starts_at > l.starts_at - interval '24 hours' and o.starts_at < l.ends_at and l.starts_at < o.ends_at
        and (not o.overrides && '{date,time}', o.original_on) > (not l.overrides && '{date,time}', l.original_on))$sql$;
  -- The occurrences that the previous release would restore when their closure is lifted.
  is_closed_while_empty constant text := $sql$
    l.studio_id = $1 and l.slot_id is not null and l.is_listed and l.cancelled_at is not null
    and exists (
      select from closure c join studio t on t.studio_id = $1
      where c.studio_id = $1 and not c.is_lifted and c.created_at <= l.cancelled_at
        and (l.starts_at at time zone (t.settings ->> 'timezone'))::date between c.starts_on and c.ends_on)
    and not exists (select from booking b where b.studio_id = $1 and b.lesson_id = l.id)$sql$;
  -- A series edit skipped those. It recorded `template_changed` at the instant of its change to an earlier occurrence.
  has_missed_series_edit constant text := $sql$
    l.studio_id = $1 and l.awaits_reopening and l.overrides <> '{}' and exists (
      select from lesson o
      join history h on h.studio_id = $1 and h.lesson_id = o.id and h.event in ('class_moved', 'class_edited')
      join history t on t.studio_id = $1 and t.at = h.at and t.event = 'template_changed'
      where o.studio_id = $1 and o.slot_id = l.slot_id and o.original_on < l.original_on and h.at >= l.cancelled_at)$sql$;
begin
  -- A duplicate leaves its series as a single class, with its times and bookings.
  call migrate_each_studio(
    $sql$update lesson l set slot_id = null, original_on = null, overrides = '{}' where $sql$ || is_duplicate,
    'select count(*) from lesson l where ' || is_duplicate);
  call migrate_each_studio(
    'update lesson l set awaits_reopening = true where ' || is_closed_while_empty,
    'select count(*) from lesson l where ' || is_closed_while_empty);
  call migrate_each_studio(
    $sql$update lesson l set missed_series_edit = true, overrides = '{}' where $sql$ || has_missed_series_edit,
    'select count(*) from lesson l where ' || has_missed_series_edit);
end $$;

alter table weekly_slot alter column starts_on set not null;
alter table lesson add constraint lesson_occurrence check ((slot_id is null) = (original_on is null));
create unique index lesson_by_original_date on lesson (studio_id, slot_id, original_on) where original_on is not null;
