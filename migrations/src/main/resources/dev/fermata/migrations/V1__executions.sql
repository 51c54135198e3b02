-- Names are unqualified, because the schema's name is the user's choice.
--
-- There are no foreign keys. Every row carries its execution's id and is written under that execution's lock, so a key
-- would check nothing new and would cost a lookup for each row.
--
-- Text that is indexed is compared byte by byte, which is quicker and does not change with the operating system.
--
-- Users' JSON is text: jsonb refuses \u0000, reorders fields and rewrites numbers.

-- The one source of time. Tests replace it in a schema of their own.
create function clock() returns timestamptz language sql volatile as 'select clock_timestamp()';

create table definition (
    workflow    text collate "C" not null,
    version     int  not null,
    fingerprint text not null,
    shape       text not null,
    primary key (workflow, version)
);

-- The row is its execution's only mutex. Nothing that a step changes is indexed, so most updates stay on their page.
create table execution (
    id            uuid primary key,
    tenant        text collate "C" not null,
    workflow      text collate "C" not null,
    version       int  not null,
    key           text collate "C",
    input_digest  text,
    initiator     text,
    slot          timestamptz,
    -- A child's place under its parent.
    parent_id     uuid,
    parent_node   text,
    parent_pass   int,
    position      int,
    branch        boolean,
    created_at    timestamptz not null,
    status        text collate "C" not null,
    node          text not null,
    state         text not null,
    cue           text,
    -- Steps to undo, counts of children, and how it is going to end. Null for most.
    agenda        text,
    closing       boolean not null,
    passes        int  not null,
    last_seq      int  not null,
    suspension_id uuid,
    outcome       text,
    error_code    text,
    error_message text,
    ended_at      timestamptz,
    -- Lets an index find the few stalled executions without depending on the status, which changes often.
    stalled       boolean not null
) with (fillfactor = 80);

create unique index execution_by_key on execution (tenant, key, workflow) where key is not null;
create index execution_by_tenant on execution (tenant, id);
create index execution_by_parent on execution (parent_id, parent_pass, position) where parent_id is not null;
create index execution_stalled on execution (tenant, id) where stalled;

-- Ready, delayed and leased work. A claim moves due_at to the end of the lease, so abandoned work falls due by itself.
create table work (
    execution_id uuid primary key,
    workflow     text collate "C" not null,
    version      int  not null,
    due_at       timestamptz not null,
    token        uuid,
    attempts     int  not null
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000);

create index work_due on work (workflow, version, due_at);

-- Extends a lease whose work row was locked when the heartbeat came.
create table reprieve (
    execution_id uuid not null,
    token        uuid not null,
    ends_at      timestamptz not null,
    primary key (execution_id, token, ends_at)
);

create table suspension (
    id               uuid primary key,
    execution_id     uuid not null,
    tenant           text collate "C" not null,
    workflow         text not null,
    initiator        text,
    node             text not null,
    title            text not null,
    payload          text not null,
    -- Null until the payload is edited.
    original_payload text,
    level            int  not null,
    -- One of these two.
    ask              text,
    signal           text,
    timeout_behavior text not null,
    -- The levels, the rules, and where each ending leads.
    policy           text not null,
    -- The quorum, who is excluded, the votes so far and so on. Null for an approval that has none of these.
    ballot           text,
    -- A JSON array that says whose inboxes it stays out of, made from the ballot.
    marks            text,
    actions          int  not null,
    created_at       timestamptz not null,
    -- The promise to people.
    expires_at       timestamptz not null,
    -- The next reminder or end of a claim, if that comes before the deadline.
    wake_at          timestamptz,
    -- After a failure, the sweep leaves it alone until then.
    retry_at         timestamptz,
    sweep_failures   int  not null default 0,
    sweep_error      text,
    status           text collate "C" not null,
    closed_at        timestamptz,
    successor_id     uuid
);

-- In the sweep's order, so that a backlog of any size is never sorted.
create index suspension_pending on suspension (expires_at, id) where status = 'pending';
create index suspension_waking on suspension (wake_at, id) where status = 'pending' and wake_at is not null;
create index suspension_by_tenant on suspension (tenant, status, expires_at, id);
create index suspension_by_execution on suspension (execution_id);

-- Who may see a suspension, such as "u:" and a user, or "g:" and a group. The key is in the order of an inbox.
create table audience (
    tenant        text collate "C" not null,
    principal     text collate "C" not null,
    status        text collate "C" not null,
    expires_at    timestamptz not null,
    suspension_id uuid not null,
    execution_id  uuid not null,
    primary key (tenant, principal, status, expires_at, suspension_id)
);

create table decision (
    suspension_id uuid not null,
    seq           int  not null,
    execution_id  uuid not null,
    actor         text,
    on_behalf_of  text,
    verdict       text not null,
    cause         text not null,
    comment       text,
    answers       text,
    edits         text,
    -- The payload that it was made on, if that had been edited before.
    seen          text,
    at            timestamptz not null,
    primary key (suspension_id, seq)
);

-- For exports. The time alone keeps it narrow, and puts every new entry on its last page.
create index decision_by_time on decision (at);

-- A consumed signal keeps its key, to recognise a repeat, and loses its payload.
create table signal (
    execution_id uuid not null,
    seq          int  not null,
    name         text not null,
    key          text collate "C" not null,
    payload      text,
    consumed     boolean not null default false,
    primary key (execution_id, seq)
);

-- What one execution has yet to tell another.
create table notice (
    id           uuid primary key default gen_random_uuid(),
    execution_id uuid not null,
    target_id    uuid not null,
    body         text not null,
    due_at       timestamptz not null default clock(),
    failures     int  not null default 0
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000);

create index notice_due on notice (due_at);

-- A batch's items that are queued, started or failed. The others are deleted.
create table item (
    execution_id uuid not null,
    pass         int  not null,
    position     int  not null,
    status       text collate "C" not null,
    state        text not null,
    primary key (execution_id, pass, position)
);

create index item_queued on item (execution_id, pass, position) where status = 'queued';

create table history (
    execution_id  uuid not null,
    seq           int  not null,
    at            timestamptz not null,
    type          text not null,
    node          text,
    actor         text,
    suspension_id uuid,
    data          text not null,
    primary key (execution_id, seq)
);

create table subscription (
    name  text collate "C" primary key,
    -- Empty for every type.
    types text[] not null
);

-- Events that a subscription has yet to take. Only an execution's earliest row is ever leased.
create table outbox (
    subscription text collate "C" not null,
    execution_id uuid not null,
    seq          int  not null,
    due_at       timestamptz not null,
    token        uuid,
    failures     int  not null default 0,
    error        text,
    primary key (subscription, execution_id, seq)
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000);

create index outbox_due on outbox (subscription, due_at);
