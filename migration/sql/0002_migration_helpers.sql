-- Procedures for later migrations. Only binjari_owner may call them.

-- Gives a new table the tenant and purge policies, and the grants and statistics that every tenant table has.
-- binjari_app may select and insert; a migration grants `update` per column, and `delete`, itself.
create procedure protect_tenant_table(tenant_table regclass) language plpgsql as $$
declare
  -- A setting that has ended reads as '', not as null.
  is_current_studio constant text := $sql$studio_id = nullif(current_setting('app.studio_id', true), '')::uuid$sql$;
begin
  execute format('alter table %s enable row level security, force row level security', tenant_table);
  execute format('create policy tenant on %s to binjari_app, binjari_owner using (%s)', tenant_table, is_current_studio);
  execute format('create policy purge on %s to binjari_platform using (%s)', tenant_table, is_current_studio);
  execute format('grant select, insert on %s to binjari_app', tenant_table);
  execute format('grant select (studio_id), delete on %s to binjari_platform', tenant_table);
  -- 0001_statistics.sql gives the reason.
  execute format('alter table %s alter studio_id set (n_distinct = 4)', tenant_table);
end $$;

-- Runs `statement` once for each studio, with $1 as its id. `expected_count` is a query, also of $1, that runs first
-- and returns the number of rows that `statement` must write in that studio.
create procedure migrate_each_studio(statement text, expected_count text)
language plpgsql set row_security = on as $$
declare
  studio_ids uuid[];
  current_id uuid;
  expected_row_count bigint;
  row_count bigint;
begin
  set local role binjari_platform;
  studio_ids := array(select studio_id from studio order by studio_id);
  set local role binjari_owner;

  foreach current_id in array studio_ids loop
    -- A SET statement, since Citus does not propagate set_config().
    execute format('set local app.studio_id = %L', current_id);
    execute expected_count into strict expected_row_count using current_id;
    execute statement using current_id;
    get diagnostics row_count = row_count;
    if row_count is distinct from expected_row_count then
      raise exception 'data migration wrote % rows in studio %, expected %: %',
        row_count, current_id, expected_row_count, statement;
    end if;
  end loop;
  set local app.studio_id = '';
end $$;

-- Adds a foreign key to an existing table. Postgres validates it under the policies, which hide every row, so add
-- it while `columns` are still null, and fill them afterwards.
create procedure add_foreign_key(child_table regclass, columns text, parent_table regclass)
language plpgsql set row_security = on as $$
begin
  execute format('alter table %s add foreign key (studio_id, %s) references %s', child_table, columns, parent_table);
end $$;

revoke all on procedure protect_tenant_table, migrate_each_studio, add_foreign_key from public;
