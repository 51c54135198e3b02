-- The workflow versions that each running node works on. A node renews its rows, so those of a killed one run out.
create table holder (
    node       uuid not null,
    workflow   text not null,
    version    int  not null,
    expires_at timestamptz not null,
    primary key (node, workflow, version)
);

-- An execution enters this when it starts and leaves it when it ends. No step in between touches it.
create index execution_live on execution (workflow, version, tenant, id) where ended_at is null;
