-- A token has 256 random bits, so a plain SHA-256 hides it. A revoked row stays, to show who had access and when.
create table api_token (
    id         uuid primary key,
    digest     text collate "C" not null unique,
    tenant     text not null,
    holder     text not null,
    groups     text[] not null,
    roles      text[] not null,
    label      text not null,
    created_at timestamptz not null,
    expires_at timestamptz,
    revoked_at timestamptz
);

create index api_token_listed on api_token (tenant, id);
