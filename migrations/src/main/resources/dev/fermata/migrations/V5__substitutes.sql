-- Rows are evidence. Only retention deletes one, and the only change is to set ended_by and ended_at, once.
create table substitution (
    id         uuid primary key,
    tenant     text not null,
    absent     text not null,
    substitute text not null,
    starts_at  timestamptz not null,
    ends_at    timestamptz not null,
    named_by   text not null,
    named_at   timestamptz not null,
    ended_by   text,
    ended_at   timestamptz
);

-- Chains are followed in both directions, without reading what is over.
create index substitution_open_given on substitution (tenant, absent, ends_at) where ended_at is null;
create index substitution_open_held on substitution (tenant, substitute, ends_at) where ended_at is null;

create index substitution_listed on substitution (tenant, id);
create index substitution_given on substitution (tenant, absent, id);
create index substitution_held on substitution (tenant, substitute, id);
