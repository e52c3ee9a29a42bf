-- Copies a studio :count times. Every key starts with `studio_id`, so the copies keep their other ids.
do $$
declare
  name text;
  columns text;
begin
  set local session_replication_role = replica;
  create temporary table copies on commit drop as
    select gen_random_uuid() as copy_id, ':prefix' || number as copy_slug from generate_series(1, :count) as number;
  for name, columns in
    select table_name, string_agg(case when column_name = 'studio_id' then 'copy_id'
      when column_name = 'slug' then 'copy_slug' else quote_ident(column_name) end, ', ' order by ordinal_position)
    from information_schema.columns where table_schema = 'public' group by 1 having bool_or(column_name = 'studio_id')
  loop
    execute format('insert into %I select %s from copies, %1$I where studio_id = %3$L order by copy_id', name, columns, ':studio');
  end loop;
end $$
