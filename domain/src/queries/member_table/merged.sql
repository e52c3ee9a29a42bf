-- Each merged record, with every record that it was merged into, directly or not. $1 is the studio.
with recursive merged (record_id, member_id) as (
  select id, merged_into from person where studio_id = $1 and merged_into is not null
  union all select merged.record_id, p.merged_into from merged, lateral (
    select merged_into from person where studio_id = $1 and id = merged.member_id offset 0) p
  where p.merged_into is not null),
