-- The rows that match the filter: $5 standings, $6 person ids, $7 instructor, $8 pass name and $9 the start of the
-- absence. A null matches everyone.
, matches as (
  select * from (
    select member_id, is_guest, standing, name, uses_owed, absent_since, instructor_id, uses, ends_on, last_visit_at, pass_names
    from member_summary where studio_id = $1 and member_id not in (table stale)
    union all
    select member_id, is_guest, standing, name, uses_owed, absent_since, instructor_id, uses, ends_on, last_visit_at, pass_names
    from fresh) summary
  where ($5::text[] is null or standing = any ($5))
    and case when $6::uuid[] is null then not is_guest else member_id in (select unnest($6)) end
    and ($7::uuid is null or coalesce(instructor_id, '00000000-0000-0000-0000-000000000000') = $7)
    and ($8::text is null or $8 = any (pass_names))
    and ($9::timestamptz is null or absent_since < $9))
