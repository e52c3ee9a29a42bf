-- $1 is the studio id, $2 the dates, and $3 the start instant of each date followed by the end of the last.
with joined as materialized (
  select width_bucket(created_at, $3::timestamptz[]) as position, count(*) as members
  from person where studio_id = $1 and is_member and is_active group by 1)
select d.day,
  (select coalesce(sum(members), 0) from joined where joined.position <= d.position)::bigint as members,
  (select coalesce(sum(confirmed), 0) from lesson
   where studio_id = $1 and starts_at >= d.since and starts_at < d.until) as bookings,
  coalesce(u.texts, 0)::bigint as texts, coalesce(u.codes, 0)::bigint as codes
-- Unnested into columns, since under row-level security an array element cannot be an index condition.
from unnest($2::date[], $3, $3[2:]) with ordinality as d (day, since, until, position)
left join text_usage u on u.studio_id = $1 and u.day = d.day
where d.day is not null
order by d.day
