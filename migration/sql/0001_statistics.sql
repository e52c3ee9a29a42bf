-- A plan is made once for all studios. Left alone, Postgres makes it for the average one, which is small, and such a
-- plan may read all of a studio's rows for each row that it returns. Told that there are only a few studios, it plans
-- for a large one, and that plan serves a small one as well.
do $$
declare
  name text;
begin
  for name in select table_name from information_schema.columns
    where table_schema = 'public' and column_name = 'studio_id' and table_name not in ('studio', 'fang_tasks', 'text_usage')
  loop
    execute format('alter table %I alter studio_id set (n_distinct = 4)', name);
  end loop;
end $$;
