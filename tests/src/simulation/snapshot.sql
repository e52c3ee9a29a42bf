-- Every record of studio $1 that the model predicts: its name in the model, its id, and a description of its state.
-- A row with a null description is read only for its id.
with
  member as (select id, name, is_active from person where studio_id = $1 and is_member),
  class as (
    select l.*, case
        when l.service_id is not null then 'private'
        when l.slot_id is not null then l.name || '@' || (l.original_on - '1970-01-01')
        else l.name end as model_name,
      format('from %s to %s with %s', extract(epoch from l.starts_at)::bigint, extract(epoch from l.ends_at)::bigint,
        coalesce(r.name, '-')) as schedule
    from lesson l left join resource r on r.studio_id = $1 and r.id = l.instructor_id where l.studio_id = $1),
  named_pass as (
    select p.*, format('pass %s %s', row_number() over (partition by member_id order by p.id), m.name) as model_name
    from pass p join member m on m.id = p.member_id where p.studio_id = $1),
  named_booking as (
    select b.*, case when c.service_id is not null and b.status = 'confirmed' then ', ' || c.schedule end as schedule,
      c.service_id,
      format('booking %s %s %s', row_number() over (partition by c.model_name, m.id order by b.id),
        c.model_name, m.name) as model_name
    from booking b join class c on c.id = b.lesson_id join member m on m.id = b.member_id where b.studio_id = $1)
select name, id, is_active::text as description, null as sent_text_ids from member
union all
select model_name, id, balance || ' left, ' || case
    when moved_to is not null and balance = 0 and closed_on is not null then null
    when closed_on is null then format('from %s through %s', starts_on - '1970-01-01', ends_on - '1970-01-01')
    else coalesce('refunded ' || refund, 'closed') end, null
from named_pass
union all
select model_name, id, case
    when not is_listed then null
    when cancelled_at is not null then 'cancelled at ' || extract(epoch from starts_at)::bigint
    else format('%s seats %s, booking closed %s, waitlist closed %s, category %s', capacity, schedule, (not booking_open)::text,
      (not waitlist_open)::text,
      coalesce((select k.name from lesson_category k where k.studio_id = $1 and k.id = class.category_id), '-')) end
  || format(', queue%s', (
    select string_agg(' ' || m.name || coalesce('(offered ' || extract(epoch from o.made_at)::bigint
      || case o.delivery when 'unsent' then '' else ' until ' || extract(epoch from o.deadline)::bigint end || ')', ''),
      '' order by w.requested_at, w.sequence)
    from waitlist_entry w join member m on m.id = w.member_id
    left join offer o on o.studio_id = $1 and o.entry_id = w.id and o.ended_at is null
    where w.studio_id = $1 and w.lesson_id = class.id and w.ended_at is null)), null
from class where service_id is null
union all
select b.model_name, b.id,
  format('%s, %s, %s, %s, free until %s%s', b.status, coalesce(p.model_name, b.charge),
    coalesce(nullif(b.ruling, 'at_desk'), '-'), coalesce(b.attendance, '-'),
    extract(epoch from b.free_cancel_until)::bigint, b.schedule), null
from named_booking b left join named_pass p on p.id = b.pass_id
union all
select format('offer %s %s at %s', c.model_name, m.name, extract(epoch from o.made_at)::bigint), o.id, '',
  case when o.delivery <> 'unsent' then coalesce((
    select string_agg(replace(t.id::text, '-', ''), ' ') from text_message t
    where o.ended_at is null
      and t.studio_id = $1 and t.kind = 'offer' and t.lesson_id = o.lesson_id and t.person_id = o.member_id), '-') end
from offer o join class c on c.id = o.lesson_id join member m on m.id = o.member_id where o.studio_id = $1
union all
select format('standing %s %s', w.name, m.name), s.id, '', null
from standing s join weekly_slot w on w.studio_id = $1 and w.id = s.slot_id join member m on m.id = s.member_id
where s.studio_id = $1 and s.ended_at is null
union all
select format('%s %s of %s', a.kind, row_number() over (partition by p.id, a.kind order by a.position), p.model_name),
  a.id, null, null
from pass_adjustment a join named_pass p on p.purchase_id = a.purchase_id and p.moved_to is null where a.studio_id = $1
union all select 'lesson of ' || model_name, lesson_id, null, null from named_booking where service_id is not null
union all select name, id, null, null from weekly_slot where studio_id = $1
union all select name, id, null, null from resource where studio_id = $1
union all select name, id, null, null from lesson_category where studio_id = $1
union all select name, id, null, null from service where studio_id = $1
union all select 'holiday ' || (day - '1970-01-01'), id, null, null from holiday where studio_id = $1
union all select 'closure ' || (row_number() over (order by id) - 1), id, null, null from closure where studio_id = $1
