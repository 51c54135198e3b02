-- Messages from queues. A message is deleted from its queue once its row has committed, and is processed from here. The
-- row outlives the processing, so that a late redelivery is recognised.
create table tracked_message (
    id            uuid primary key,
    tenant        text not null,
    source        text not null,
    message_id    text not null,
    message_group text,
    -- The order of arrival. Within a group it is also the order of commits, because both happen under the group's lock.
    arrival       bigint generated always as identity,
    -- Not text, which cannot hold NUL.
    body          bytea not null,
    attributes    text not null,
    received_at   timestamptz not null,
    retention     interval not null,
    status        text not null,
    -- Set only while it may be claimed, so that no claim looks at what waits for its turn in a group. A claim moves it
    -- to the end of the lease.
    due_at        timestamptz,
    token         uuid,
    attempts      int not null default 0,
    error         text,
    held_by       uuid,
    execution_id  uuid,
    ended_at      timestamptz,
    purge_at      timestamptz
) with (autovacuum_vacuum_scale_factor = 0.02, autovacuum_vacuum_threshold = 5000);

create unique index tracked_message_by_message_id on tracked_message (tenant, message_id, source);
create index tracked_message_by_tenant on tracked_message (tenant, id);
-- Without the tenant, because the messages that a destination has refused are claimed for all tenants at once.
create index tracked_message_due on tracked_message (source, due_at, arrival) where due_at is not null;
create index tracked_message_open on tracked_message (tenant, status, source, id) where ended_at is null;
create index tracked_message_in_group on tracked_message (tenant, source, message_group, status, arrival)
    where message_group is not null and status in ('pending', 'held', 'parked');
create index tracked_message_to_purge on tracked_message (purge_at) where purge_at is not null;

-- Business keys and envelopes' ids, each owned by the first message that showed it, and removed with that message.
create table tracked_key (
    tenant text not null,
    source text not null,
    key    text not null,
    owner  uuid not null,
    primary key (tenant, source, key)
);

create index tracked_key_by_owner on tracked_key (owner);

-- The message of a send node, as JSON. It is here and not in the history, so that it is gone once it has been sent.
alter table outbox add column letter text;
