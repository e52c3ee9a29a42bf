select m.id as member_id, m.name, incidents.day, incidents.count, -incidents.count as first_key, 0::bigint as second_key
from params, lateral (
  -- A merged record's bookings count for each record that it was merged into. Only the last of those can be active.
  with recursive merged (record_id, member_id) as (
    select id, merged_into from person where studio_id = $1 and merged_into is not null
    union all select merged.record_id, p.merged_into from merged
    join person p on p.studio_id = $1 and p.id = merged.member_id where p.merged_into is not null)
  select coalesce(merged.member_id, b.member_id) as member_id, (max(b.starts_at) at time zone zone)::date as day, count(*) as count
  from lesson l join booking b on b.studio_id = $1 and b.lesson_id = l.id
  left join merged on merged.record_id = b.member_id
  where l.studio_id = $1 and l.starts_at > now - interval '90 days' and l.starts_at < now + interval '1 year'
    and (b.attendance = 'no_show' or b.status = 'late_cancelled' and b.ruling is not null)
  group by 1 having count(*) >= 2) incidents
join person m on m.studio_id = $1 and m.id = incidents.member_id
where m.is_active
