-- A key stays taken after its text has been erased.

-- The tenant is a salt, so that a list of known digests is of no use. The body avoids convert_to, which is not
-- immutable and would keep the function from being inlined.
create function key_digest(tenant text, key text) returns bytea language sql immutable parallel safe
    return sha256(decode(replace(tenant || '/' || key, E'\\', E'\\\\'), 'escape'));

alter table execution
    add column erased boolean not null default false,
    -- The digest of the key that was erased.
    add column erased_key bytea;

update execution set erased = true where id in (select execution_id from history where type = 'execution.erased');

-- Erasure leaves an execution's entry as it is, so there is no moment at which a start could find the key free.
drop index execution_by_key;
create unique index execution_by_key on execution (tenant, coalesce(erased_key, key_digest(tenant, key)), workflow)
    where coalesce(erased_key, key_digest(tenant, key)) is not null;

-- These keys are only ever compared, so their text is not stored at all.
alter table tracked_key alter column key type bytea using key_digest(tenant, key);
alter table tracked_key rename column key to digest;

-- Whether its holder may be in groups that it does not list.
alter table api_token add column unknown_groups boolean not null default false;

-- Recognises a repeated request for a manual run.
alter table schedule_run add column key text collate "C";
create unique index schedule_run_by_key on schedule_run (schedule_id, key) where key is not null;
