-- Made by WriteDump. Never edit the dump of a release.
-- exhibits: steps waits children timeouts votes queues timetables server
-- link: /link/vwXO0iiQ8A558vocoJ6KZhe1ZyOeFRHsX0uobOdYuI17huuDkeMTVSLcZdzDqDTNtt_N70-3j8ANXtwxUrUZzlZOF2UQHUwTLY3U0n26B9WVGLspvINZuulUcH06MCU4b82EcCd1E8XwUm3EIycYFkyF_crTknJukTm9hic74hn38rXEkqCEhven_YrUN9k-lXg227W-D0gE_VJ6csWQuquU_qFn69xGG-pLEZhi
-- revoked-token: fermata_eeb421d2cf8c467692b705cbff084975411f12554fc6c155f7e94485fc15a7ab
-- taken-at: 2090-01-02T09:02:09.147553Z
-- token: fermata_d70913279a7923defb6427c6fcad13537fce85b48c6d512e9c6fd72f48ea3f35
create function clock() returns timestamptz language sql volatile as 'select clock_timestamp()';
create table workflow_version (
 workflow text collate "C" not null,
 version int not null,
 fingerprint text not null,
 shape text not null,
 primary key (workflow, version)
);
create table version_holder (
 holder_id uuid not null,
 workflow text collate "C" not null,
 version int not null,
 expires_at timestamptz not null,
 primary key (holder_id, workflow, version)
);
create table execution (
 id uuid primary key,
 tenant text collate "C" not null,
 workflow text collate "C" not null,
 version int not null,
 key text collate "C",
 input_digest text,
 initiator text,
 slot timestamptz,
 traceparent text,
 parent_id uuid,
 parent_node text,
 parent_pass int,
 position int,
 branch boolean,
 created_at timestamptz not null,
 status text collate "C" not null,
 node text not null,
 state text not null,
 cue text,
 agenda text,
 closing boolean not null,
 passes int not null,
 last_seq int not null,
 suspension_id uuid,
 outcome text,
 error_code text,
 error_message text,
 ended_at timestamptz,
 stalled boolean not null
) with (fillfactor = 80);
create unique index execution_by_key on execution (tenant, key, workflow) where key is not null;
create index execution_by_tenant on execution (tenant, id);
create index execution_by_parent on execution (parent_id, parent_pass, position) where parent_id is not null;
create index execution_stalled_by_tenant on execution (tenant, id) where stalled;
create index execution_live_by_version on execution (workflow, version, tenant, id) where ended_at is null;
create table work (
 execution_id uuid primary key,
 workflow text collate "C" not null,
 version int not null,
 due_at timestamptz not null,
 token uuid,
 attempts int not null
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000);
create index work_by_due on work (workflow, version, due_at);
create table lease_extension (
 execution_id uuid not null,
 token uuid not null,
 expires_at timestamptz not null,
 primary key (execution_id, token, expires_at)
);
create table history (
 execution_id uuid not null,
 seq int not null,
 at timestamptz not null,
 type text not null,
 node text,
 actor text,
 suspension_id uuid,
 data text not null,
 primary key (execution_id, seq)
);
create table signal (
 execution_id uuid not null,
 seq int not null,
 name text not null,
 key text collate "C" not null,
 payload text,
 consumed boolean not null default false,
 primary key (execution_id, seq)
);
create table notice (
 id uuid primary key default gen_random_uuid(),
 execution_id uuid not null,
 target_id uuid not null,
 body text not null,
 due_at timestamptz not null default clock(),
 failures int not null default 0
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000);
create index notice_by_due on notice (due_at);
create table item (
 execution_id uuid not null,
 pass int not null,
 position int not null,
 status text collate "C" not null,
 state text not null,
 primary key (execution_id, pass, position)
);
create index item_queued_by_position on item (execution_id, pass, position) where status = 'queued';
create table suspension (
 id uuid primary key,
 execution_id uuid not null,
 tenant text collate "C" not null,
 workflow text not null,
 initiator text,
 node text not null,
 title text not null,
 payload text not null,
 original_payload text,
 level int not null,
 ask text,
 signal text,
 timeout_behavior text not null,
 policy text not null,
 ballot text,
 inbox_marks text,
 actions int not null,
 created_at timestamptz not null,
 expires_at timestamptz not null,
 wake_at timestamptz,
 retry_at timestamptz,
 sweep_failures int not null default 0,
 sweep_error text,
 status text collate "C" not null,
 closed_at timestamptz,
 successor_id uuid
);
create index suspension_pending_by_deadline on suspension (expires_at, id) where status = 'pending';
create index suspension_pending_by_wake on suspension (wake_at, id) where status = 'pending' and wake_at is not null;
create index suspension_by_tenant on suspension (tenant, status, expires_at, id);
create index suspension_by_execution on suspension (execution_id);
create table audience (
 tenant text collate "C" not null,
 principal text collate "C" not null,
 status text collate "C" not null,
 expires_at timestamptz not null,
 suspension_id uuid not null,
 execution_id uuid not null,
 primary key (tenant, principal, status, expires_at, suspension_id)
);
create table decision (
 suspension_id uuid not null,
 seq int not null,
 execution_id uuid not null,
 actor text,
 on_behalf_of text,
 verdict text not null,
 cause text not null,
 comment text,
 answers text,
 edits text,
 payload text,
 at timestamptz not null,
 primary key (suspension_id, seq)
);
create index decision_by_time on decision (at);
create table substitution (
 id uuid primary key,
 tenant text collate "C" not null,
 absent text collate "C" not null,
 substitute text collate "C" not null,
 valid_from timestamptz not null,
 valid_until timestamptz not null,
 named_by text not null,
 named_at timestamptz not null,
 ended_by text,
 ended_at timestamptz
);
create index substitution_by_tenant on substitution (tenant, id);
create index substitution_by_absent on substitution (tenant, absent, id);
create index substitution_by_substitute on substitution (tenant, substitute, id);
create index substitution_open_by_absent on substitution (tenant, absent, valid_until) where ended_at is null;
create index substitution_open_by_substitute on substitution (tenant, substitute, valid_until) where ended_at is null;
create table subscription (
 name text collate "C" primary key,
 types text[] not null
);
create table outbox (
 subscription text collate "C" not null,
 execution_id uuid not null,
 seq int not null,
 due_at timestamptz not null,
 created_at timestamptz not null default clock(),
 token uuid,
 failures int not null default 0,
 error text,
 message text,
 primary key (subscription, execution_id, seq)
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000);
create index outbox_by_due on outbox (subscription, due_at);
create index outbox_failing_by_age on outbox (subscription, created_at) where failures > 0;
create table mail (
 execution_id uuid not null,
 seq int not null,
 recipient text collate "C" not null,
 tenant text collate "C" not null,
 suspension_id uuid not null,
 data text not null,
 created_at timestamptz not null,
 due_at timestamptz not null,
 attempts int not null default 0,
 error text,
 dropped boolean not null default false,
 primary key (execution_id, seq, recipient)
);
create index mail_by_due on mail (due_at);
create index mail_failing_by_age on mail (tenant, created_at) where error is not null;
create table tracked_message (
 id uuid primary key,
 tenant text collate "C" not null,
 source text collate "C" not null,
 message_id text collate "C" not null,
 message_group text collate "C",
 arrival bigint generated always as identity,
 body bytea not null,
 attributes text not null,
 received_at timestamptz not null,
 retention interval not null,
 status text collate "C" not null,
 due_at timestamptz,
 token uuid,
 attempts int not null default 0,
 error text,
 held_by uuid,
 execution_id uuid,
 ended_at timestamptz,
 purge_at timestamptz
) with (autovacuum_vacuum_scale_factor = 0.02, autovacuum_vacuum_threshold = 5000);
create unique index tracked_message_by_message_id on tracked_message (tenant, message_id, source);
create index tracked_message_by_tenant on tracked_message (tenant, id);
create index tracked_message_by_due on tracked_message (source, due_at, arrival) where due_at is not null;
create index tracked_message_by_purge on tracked_message (purge_at) where purge_at is not null;
create index tracked_message_open_by_status on tracked_message (tenant, status, source, id) where ended_at is null;
create index tracked_message_open_by_group on tracked_message (tenant, source, message_group, status, arrival)
 where message_group is not null and status in ('pending', 'held', 'parked');
create table tracked_key (
 tenant text collate "C" not null,
 source text collate "C" not null,
 key text collate "C" not null,
 owner_id uuid not null,
 primary key (tenant, source, key)
);
create index tracked_key_by_owner on tracked_key (owner_id);
create table schedule (
 id uuid primary key,
 tenant text collate "C" not null,
 name text collate "C" not null,
 cron text,
 interval_seconds bigint,
 aligned_to timestamptz,
 zone text not null,
 missed_slots text not null,
 catch_up_limit int not null,
 overlap text not null,
 workflow text not null,
 input text,
 revision bigint not null,
 paused boolean not null,
 paused_by text,
 next_slot timestamptz,
 last_execution_id uuid,
 failures int not null,
 error text,
 due_at timestamptz,
 waiting boolean not null
);
create unique index schedule_by_name on schedule (tenant, name);
create index schedule_by_due on schedule (due_at);
create index schedule_waiting_by_id on schedule (id) where waiting;
create table schedule_run (
 schedule_id uuid not null,
 slot timestamptz not null,
 cause text not null,
 status text collate "C" not null,
 execution_id uuid,
 error text,
 primary key (schedule_id, slot)
);
create index schedule_run_queued_by_slot on schedule_run (schedule_id, slot) where status = 'queued';
create table api_token (
 id uuid primary key,
 digest text collate "C" not null,
 tenant text collate "C" not null,
 actor text not null,
 groups text[] not null,
 roles text[] not null,
 label text not null,
 created_at timestamptz not null,
 expires_at timestamptz,
 revoked_at timestamptz
);
create unique index api_token_by_digest on api_token (digest);
create index api_token_by_tenant on api_token (tenant, id);
create table fermata_migration (installed_rank integer not null, version character varying(50), description character varying(200) not null, type character varying(20) not null, script character varying(1000) not null, checksum integer, installed_by character varying(100) not null, installed_on timestamp without time zone not null default now(), execution_time integer not null, success boolean not null, primary key (installed_rank));
insert into api_token (id, digest, tenant, actor, groups, roles, label, created_at, expires_at, revoked_at) overriding system value values
('01a2adc8-0f24-71c6-97f4-8bb9cd3c63b3','9fc6b1576492937300e44b9fc3447eaac53d4343616a7568e8b876f0f2a4d107','default','dan','{}','{}','Lost','2090-01-02 09:02:05.161845+00',null,'2090-01-02 09:02:05.180799+00'),
('01a2adc8-0f3f-72ab-a61b-4cc3b24fe176','f084e2693af6872fdb426a01ec384a2200bf5733d76ebace8074ae4fdaa01d50','acme','mia','{finance}','{starter}','Laptop','2090-01-02 09:02:05.182729+00','2090-01-22 09:02:05.18273+00',null);
insert into audience (tenant, principal, status, expires_at, suspension_id, execution_id) overriding system value values
('default','d:ada','pending','2090-01-03 09:02:04.631989+00','01a2adc8-0d1a-7657-9426-8d91de3b580a','01a2adc8-0d16-7537-b6b5-3daf171ba099'),
('default','d:ivy','pending','2090-01-03 09:02:06.525194+00','01a2adc8-147e-73af-a076-4f3239b8d450','01a2adc8-147c-7274-a4c4-fe1d5786b824'),
('default','g:finance','rejected','2090-01-03 09:02:04.703374+00','01a2adc8-0d61-7105-ad46-db773748e21d','01a2adc8-0d5e-73fd-b7ab-9a735b99e28b'),
('default','r:ada','rejected','2090-01-03 09:02:04.703374+00','01a2adc8-0d61-7105-ad46-db773748e21d','01a2adc8-0d5e-73fd-b7ab-9a735b99e28b'),
('default','r:dan','pending','2090-01-03 09:02:04.54247+00','01a2adc8-0cc0-77ec-9a9e-3014bf9b5107','01a2adc8-0cb8-77a0-9511-76b8a89f8edd'),
('default','r:ivy','pending','2090-01-03 09:02:04.631989+00','01a2adc8-0d1a-7657-9426-8d91de3b580a','01a2adc8-0d16-7537-b6b5-3daf171ba099'),
('default','r:ivy','pending','2090-01-03 09:02:04.54247+00','01a2adc8-0cc0-77ec-9a9e-3014bf9b5107','01a2adc8-0cb8-77a0-9511-76b8a89f8edd'),
('default','r:ivy','returned','2090-01-03 09:02:04.679309+00','01a2adc8-0d48-75f5-a736-86adba6d966c','01a2adc8-0d47-71ea-8789-d9be90190ef6'),
('default','r:ivy','rejected','2090-01-03 09:02:04.703374+00','01a2adc8-0d61-7105-ad46-db773748e21d','01a2adc8-0d5e-73fd-b7ab-9a735b99e28b'),
('default','r:ivy','cancelled','2090-01-03 09:02:06.665816+00','01a2adc8-150b-70eb-8e37-4c6240b793a2','01a2adc8-1509-7006-bc90-ce9005cb7541'),
('default','u:finn','pending','2090-01-03 09:02:04.54247+00','01a2adc8-0cc0-77ec-9a9e-3014bf9b5107','01a2adc8-0cb8-77a0-9511-76b8a89f8edd'),
('default','u:finn','pending','2090-01-03 09:02:04.631989+00','01a2adc8-0d1a-7657-9426-8d91de3b580a','01a2adc8-0d16-7537-b6b5-3daf171ba099'),
('default','u:finn','pending','2090-01-03 09:02:06.525194+00','01a2adc8-147e-73af-a076-4f3239b8d450','01a2adc8-147c-7274-a4c4-fe1d5786b824'),
('default','u:finn','pending','2090-01-03 09:02:06.040727+00','01a2adc8-129a-718e-b7d0-f9a7f42e0788','01a2adc8-1298-7517-81a8-22570e2a0397'),
('default','u:ivy','pending','2090-01-03 09:02:04.689044+00','01a2adc8-0d56-71a8-a30c-c834fe34a954','01a2adc8-0d47-71ea-8789-d9be90190ef6'),
('default','u:lea','pending','2090-01-03 09:02:04.631989+00','01a2adc8-0d1a-7657-9426-8d91de3b580a','01a2adc8-0d16-7537-b6b5-3daf171ba099'),
('default','u:lea','pending','2090-01-03 09:02:04.54247+00','01a2adc8-0cc0-77ec-9a9e-3014bf9b5107','01a2adc8-0cb8-77a0-9511-76b8a89f8edd'),
('default','u:lea','pending','2090-01-03 09:02:06.525194+00','01a2adc8-147e-73af-a076-4f3239b8d450','01a2adc8-147c-7274-a4c4-fe1d5786b824'),
('default','u:lea','pending','2090-01-02 10:02:04.118878+00','01a2adc8-0b2d-748b-9ce2-898c1e0c78a1','01a2adc8-0a1e-74c9-82f1-2c6ee7e60ea5'),
('default','u:lea','pending','2090-01-06 09:00:03.935204+00','01a2adc8-0a61-7260-ab10-49ea9582f547','01a2adc8-0a5c-761a-b58e-a15201522afd'),
('default','u:mia','approved','2090-01-02 10:00:03.867111+00','01a2adc8-0a1e-74c9-82f1-2c6ee7e60ea6','01a2adc8-09e0-77c4-8091-2541c0ade022'),
('default','u:mia','pending','2090-01-02 10:00:03.84053+00','01a2adc8-0a02-70ac-9a4f-5e1dcec29efc','01a2adc8-09ed-7310-a54d-4de64ff8e7f3'),
('default','u:mia','expired','2090-01-02 09:01:03.880827+00','01a2adc8-0a2a-75de-927c-05dff9f72dde','01a2adc8-0a1e-74c9-82f1-2c6ee7e60ea5'),
('default','u:mia','pending','2090-01-02 10:02:04.118878+00','01a2adc8-0b2d-748b-9ce2-898c1e0c78a1','01a2adc8-0a1e-74c9-82f1-2c6ee7e60ea5'),
('default','u:mia','pending','2090-01-03 09:02:04.54247+00','01a2adc8-0cc0-77ec-9a9e-3014bf9b5107','01a2adc8-0cb8-77a0-9511-76b8a89f8edd'),
('default','u:mia','pending','2090-01-03 09:02:04.631989+00','01a2adc8-0d1a-7657-9426-8d91de3b580a','01a2adc8-0d16-7537-b6b5-3daf171ba099'),
('default','u:mia','returned','2090-01-03 09:02:04.679309+00','01a2adc8-0d48-75f5-a736-86adba6d966c','01a2adc8-0d47-71ea-8789-d9be90190ef6'),
('default','u:mia','pending','2090-01-03 09:02:06.525194+00','01a2adc8-147e-73af-a076-4f3239b8d450','01a2adc8-147c-7274-a4c4-fe1d5786b824'),
('default','u:mia','cancelled','2090-01-03 09:02:06.665816+00','01a2adc8-150b-70eb-8e37-4c6240b793a2','01a2adc8-1509-7006-bc90-ce9005cb7541'),
('default','u:mia','pending','2090-01-02 10:00:03.835187+00','01a2adc8-09fc-712e-9175-04d635fe5ee4','01a2adc8-09d5-74f9-a4fc-caf07dd65e09');
insert into decision (suspension_id, seq, execution_id, actor, on_behalf_of, verdict, cause, comment, answers, edits, payload, at) overriding system value values
('01a2adc8-0a1e-74c9-82f1-2c6ee7e60ea6','1','01a2adc8-09e0-77c4-8091-2541c0ade022','mia',null,'approved','person','Fine.',null,null,null,'2090-01-02 09:02:07.103848+00'),
('01a2adc8-0cc0-77ec-9a9e-3014bf9b5107','1','01a2adc8-0cb8-77a0-9511-76b8a89f8edd','mia',null,'approved','person',null,'{"account":"4711"}','{"amount":80.50}',null,'2090-01-02 09:02:04.577818+00'),
('01a2adc8-0cc0-77ec-9a9e-3014bf9b5107','2','01a2adc8-0cb8-77a0-9511-76b8a89f8edd','dan','lea','approved','person','For Lea.','{"account":"4711"}',null,'{"amount":80.50}','2090-01-02 09:02:04.615681+00'),
('01a2adc8-0d48-75f5-a736-86adba6d966c','1','01a2adc8-0d47-71ea-8789-d9be90190ef6','mia',null,'returned','person','Too much.',null,null,null,'2090-01-02 09:02:04.689044+00'),
('01a2adc8-0d61-7105-ad46-db773748e21d','1','01a2adc8-0d5e-73fd-b7ab-9a735b99e28b','ada',null,'rejected','override','No gifts.',null,null,null,'2090-01-02 09:02:04.742262+00'),
('01a2adc8-147e-73af-a076-4f3239b8d450','1','01a2adc8-147c-7274-a4c4-fe1d5786b824','mia',null,'approved','person',null,null,null,null,'2090-01-02 09:02:06.52954+00'),
('01a2adc8-147e-73af-a076-4f3239b8d450','2','01a2adc8-147c-7274-a4c4-fe1d5786b824','finn',null,'approved','person','Now two.',null,'{"amount":2}',null,'2090-01-02 09:02:06.569151+00');
insert into execution (id, tenant, workflow, version, key, input_digest, initiator, slot, traceparent, parent_id, parent_node, parent_pass, position, branch, created_at, status, node, state, cue, agenda, closing, passes, last_seq, suspension_id, outcome, error_code, error_message, ended_at, stalled) overriding system value values
('01a2adc8-0396-76b1-8ce1-90255fbde23b','acme','order','1','retrying','f0eba824ac04bfa7cb6f87b0d0eec7cb88ccbce3563432ab12077f0dde72e097',null,null,null,null,null,null,null,null,'2090-01-02 09:00:02.252073+00','completed','lost','{"plan":"done","marks":["nul \u0000, quote '', backslash \\, line\n, ü, 🎼, \uD800","booked","charged"]}',null,null,'f','2','5',null,'shipped',null,null,'2090-01-02 09:00:02.527761+00','f'),
('01a2adc8-041a-7373-9877-0162a077cb35','default','order','1','failed','932cb49069440712e4b052bb3f986f09d32df9fbce0bc65828740e2030525e31',null,null,null,null,null,null,null,null,'2090-01-02 09:00:02.330436+00','failed','lost','{"plan":"failed","marks":["booked","charged","refunded","unbooked"]}',null,null,'f','2','8',null,null,'lost','It was lost.','2090-01-02 09:00:02.805075+00','f'),
('01a2adc8-042c-7624-9ed7-777dd2f9f229','default','order','1',null,null,null,null,null,null,null,null,null,null,'2090-01-02 09:00:02.348204+00','completed','lost','{"$erased":{"at":"2090-01-02T09:00:02.883338Z","by":"ada"}}',null,null,'f','2','6',null,'shipped',null,null,'2090-01-02 09:00:02.637436+00','f'),
('01a2adc8-043d-7591-90da-13c00edd052c','default','order','1','stalled','1c640fa084f39371d2636a09f7da0247ab4cf091988e39439cb24587332156e8',null,null,null,null,null,null,null,null,'2090-01-02 09:00:02.365324+00','stalled','book','{"plan":"stalled","marks":[]}',null,'{"undo":[{"executionId":"01a2adc8-043d-7591-90da-13c00edd052c","ranAs":"book","passes":0}],"fans":{},"closing":null}','f','0','3',null,null,'step-failed','java.io.IOException: The shop is closed.',null,'t'),
('01a2adc8-0444-7670-a9c3-256dd226ad0f','default','order','1','retrying','2be664d562a08919d215ff683ce368e59357141a54d6ecf532f94f7042be7e72',null,null,null,null,null,null,null,null,'2090-01-02 09:00:02.375378+00','running','charge','{"plan":"retrying","marks":["booked"]}',null,'{"undo":[{"executionId":"01a2adc8-0444-7670-a9c3-256dd226ad0f","ranAs":"book","passes":0},{"executionId":"01a2adc8-0444-7670-a9c3-256dd226ad0f","ranAs":"charge","passes":1}],"fans":{},"closing":null}','f','1','3',null,null,'step-failed','java.io.IOException: The bank is away.',null,'f'),
('01a2adc8-0455-7426-aa32-619921f34669','default','order','1','undoing','571ee31f62745be13db755073d728c5e2e51884849bd9acae426a63b316aefe9',null,null,null,null,null,null,null,null,'2090-01-02 09:00:02.389035+00','stalled','book','{"plan":"undoing","marks":["booked","charged","refunded"]}',null,'{"undo":[{"executionId":"01a2adc8-0455-7426-aa32-619921f34669","ranAs":"book","passes":0}],"fans":{},"closing":{"node":"lost","failure":{"code":"lost","message":"It was lost."},"actor":null,"reason":null,"undoing":true}}','t','2','8',null,null,'step-failed','java.io.IOException: The warehouse is away.',null,'t'),
('01a2adc8-06f8-77d6-b603-6c012364be82','default','invoice','1','sleeping','4a9b245d5064168d8b6b37fdc1c6ccbbf09810360a0bd1318749dc860d37a45b',null,null,null,null,null,null,null,null,'2090-01-02 09:00:03.063996+00','waiting','grace','{"plan":"sleeping","marks":["sent"]}','{"node":"grace","value":null,"exit":{"node":"grace"}}','{"undo":[{"executionId":"01a2adc8-06f8-77d6-b603-6c012364be82","ranAs":"send","passes":0}],"fans":{},"closing":null}','f','1','5',null,null,null,null,null,'f'),
('01a2adc8-0700-7429-998f-5abfc508133a','default','invoice','1','unpaid','a7f0af80e451b05d8e027a9e142e3f8d21670ce82e517d289915386156b04ef3',null,null,null,null,null,null,null,null,'2090-01-02 09:00:03.078191+00','suspended','payment','{"plan":"unpaid","marks":["sent"]}',null,'{"undo":[{"executionId":"01a2adc8-0700-7429-998f-5abfc508133a","ranAs":"send","passes":0}],"fans":{},"closing":null}','f','1','4','01a2adc8-073a-72a9-91ca-3aac7ecc31ef',null,null,null,null,'f'),
('01a2adc8-070f-7479-b02b-0efdbb620e74','default','invoice','2','moved','58dcb018ea7b2d1944c6aa7aa42675ef7f54d1f5fba2c829b77947989b6916ff',null,null,null,null,null,null,null,null,'2090-01-02 09:00:03.087028+00','suspended','payment','{"plan":"moved","marks":["sent","moved"]}',null,'{"undo":[{"executionId":"01a2adc8-070f-7479-b02b-0efdbb620e74","ranAs":"send","passes":0,"movedTo":"issue"}],"fans":{},"closing":null}','f','1','5','01a2adc8-076c-71c8-bd24-5b9fea54af85',null,null,null,null,'f'),
('01a2adc8-0715-76b4-9427-4c7c36a3dca8','default','invoice','2','signalled','3ff8dc8f090e370406dbe5d92f5a8d5212ac64357bd8b415066fc184cd7e9aa7',null,null,null,null,null,null,null,null,'2090-01-02 09:00:03.093228+00','running','payment','{"plan":"signalled","marks":["sent"]}','{"node":"payment","value":"transfer","exit":{"outcome":"settled by v2"}}','{"undo":[{"executionId":"01a2adc8-0715-76b4-9427-4c7c36a3dca8","ranAs":"issue","passes":0}],"fans":{},"closing":null}','f','1','6','01a2adc8-077d-73eb-8aa9-3fbdfb40b7bc',null,null,null,null,'f'),
('01a2adc8-0833-7555-84ea-2aa9fd68de98','default','trip','1','parallel','7befa0c270c0fc28948f6f6700a030df34a6445d8c630f625f5d34a53f5ef962',null,null,null,null,null,null,null,null,'2090-01-02 09:00:03.38026+00','waiting','book','{"plan":"parallel","marks":[]}',null,'{"undo":[{"executionId":"01a2adc8-0840-7582-b37f-7b7fe66aa5ee","ranAs":"reserve","passes":0}],"fans":{"book":{"node":"book","pass":1,"stage":"OPEN","failFast":true,"counts":{"queued":0,"running":1,"suspended":0,"stalled":0,"completed":1,"failed":0,"cancelled":0},"reading":null}},"closing":null}','f','1','2',null,null,null,null,null,'f'),
('01a2adc8-083a-70ea-95c4-4c159927222a','default','kit','1','for-each','b78c386a48d16d1dc988c501b4c3b4fe02215fa93f73c6f1c40d466b1af1b6d9',null,null,null,null,null,null,null,null,'2090-01-02 09:00:03.386557+00','waiting','parts','{"plan":"for-each","marks":[]}',null,'{"undo":[],"fans":{"parts":{"node":"parts","pass":1,"stage":"OPEN","failFast":true,"counts":{"queued":0,"running":1,"suspended":0,"stalled":0,"completed":1,"failed":0,"cancelled":0},"reading":null}},"closing":null}','f','1','2',null,null,null,null,null,'f'),
('01a2adc8-0840-7582-b37f-7b7fe66aa5ee','default','trip','1',null,null,null,null,null,'01a2adc8-0833-7555-84ea-2aa9fd68de98','book','1','0','t','2090-01-02 09:00:03.389812+00','completed','reserve','{"plan":"parallel","marks":["hotel"]}',null,null,'f','1','3',null,'(joined)',null,null,'2090-01-02 09:00:03.460867+00','f'),
('01a2adc8-0840-7582-b37f-7b7fe66aa5ef','default','trip','1',null,null,null,null,null,'01a2adc8-0833-7555-84ea-2aa9fd68de98','book','1','1','t','2090-01-02 09:00:03.389812+00','waiting','apply','{"plan":"parallel","marks":[]}','{"node":"apply","value":null,"exit":{"node":"apply"}}',null,'f','1','2',null,null,null,null,null,'f'),
('01a2adc8-0846-72fc-a187-082069fb2143','default','series','1','batch','61fa0b2b2c2600ad2a63fe6b87e67832abd920c2c18932e7229d54ce086499e3',null,null,null,null,null,null,null,null,'2090-01-02 09:00:03.398246+00','waiting','parts','{"plan":"batch","marks":[]}',null,'{"undo":[],"fans":{"parts":{"node":"parts","pass":1,"stage":"OPEN","failFast":false,"counts":{"queued":4,"running":1,"suspended":0,"stalled":0,"completed":0,"failed":0,"cancelled":0},"reading":{"plan":{"child":{"workflow":"part","version":1},"node":"slow","concurrency":1,"tolerated":1},"cursor":null,"expected":5,"forgiven":0}}},"closing":null}','f','1','2',null,null,null,null,null,'f'),
('01a2adc8-0855-74e5-b94d-9d99e3859bb1','default','part','1',null,null,null,null,null,'01a2adc8-083a-70ea-95c4-4c159927222a','parts','1','0','f','2090-01-02 09:00:03.40824+00','completed','make','{"plan":"quick","marks":["quick"]}',null,null,'f','1','4',null,'made',null,null,'2090-01-02 09:00:03.513552+00','f'),
('01a2adc8-0855-74e5-b94d-9d99e3859bb2','default','part','1',null,null,null,null,null,'01a2adc8-083a-70ea-95c4-4c159927222a','parts','1','1','f','2090-01-02 09:00:03.40824+00','waiting','cure','{"plan":"slow","marks":[]}','{"node":"cure","value":null,"exit":{"node":"cure"}}',null,'f','1','3',null,null,null,null,null,'f'),
('01a2adc8-085b-74e1-8d23-7de6e263492a','default','series','1','retried-batch','a53399fc609cdf8683e582d61398a602893db1bef0384fd2a5877fa9ea076256',null,null,null,null,null,null,null,null,'2090-01-02 09:00:03.419771+00','waiting','parts','{"plan":"retried-batch","marks":[]}',null,'{"undo":[],"fans":{"parts":{"node":"parts","pass":1,"stage":"OPEN","failFast":false,"counts":{"queued":0,"running":0,"suspended":0,"stalled":1,"completed":0,"failed":0,"cancelled":0},"reading":{"plan":{"child":{"workflow":"part","version":1},"node":"slow","concurrency":1,"tolerated":1},"cursor":null,"expected":0,"forgiven":0}}},"closing":null}','f','1','3',null,null,null,null,null,'f'),
('01a2adc8-0863-7462-a803-52c4eb513c59','default','repair','1','sub-workflow','e21ed6e03619724287b20353c1387135137eda94c0040e60137bc1dbf4b9594c',null,null,null,null,null,null,null,null,'2090-01-02 09:00:03.427261+00','waiting','spare','{"plan":"sub-workflow","marks":[]}',null,'{"undo":[],"fans":{"spare":{"node":"spare","pass":1,"stage":"OPEN","failFast":true,"counts":{"queued":0,"running":1,"suspended":0,"stalled":0,"completed":0,"failed":0,"cancelled":0},"reading":null}},"closing":null}','f','1','2',null,null,null,null,null,'f'),
('01a2adc8-086d-73a5-a8cc-82e8b69e862b','default','repair','1','cancelled-parent','fec0745beae8090eee9bfdad52764a4e95a4f9b5ae394b87a90f35c79deb6991',null,null,null,null,null,null,null,null,'2090-01-02 09:00:03.437129+00','waiting','spare','{"plan":"cancelled-parent","marks":[]}',null,'{"undo":[],"fans":{"spare":{"node":"spare","pass":1,"stage":"STOPPING","failFast":true,"counts":{"queued":0,"running":1,"suspended":0,"stalled":0,"completed":0,"failed":0,"cancelled":0},"reading":null}},"closing":{"node":"spare","failure":null,"actor":"ada","reason":"Not worth it.","undoing":false}}','t','1','3',null,null,null,null,null,'f'),
('01a2adc8-0873-75f6-a29b-eccd0dd5d651','default','repair','1','bereft-parent','295d498c11ace9888e643abf6aa5f78c44c4015f88ec823c923f7f091a9601bb',null,null,null,null,null,null,null,null,'2090-01-02 09:00:03.443575+00','waiting','spare','{"plan":"bereft-parent","marks":[]}',null,'{"undo":[],"fans":{"spare":{"node":"spare","pass":1,"stage":"OPEN","failFast":true,"counts":{"queued":0,"running":1,"suspended":0,"stalled":0,"completed":0,"failed":0,"cancelled":0},"reading":null}},"closing":null}','f','1','2',null,null,null,null,null,'f'),
('01a2adc8-091d-7603-a754-773a364f6dc6','default','part','1',null,null,null,null,null,'01a2adc8-0863-7462-a803-52c4eb513c59','spare','1','0','f','2090-01-02 09:00:03.611458+00','waiting','cure','{"plan":"slow","marks":[]}','{"node":"cure","value":null,"exit":{"node":"cure"}}',null,'f','1','3',null,null,null,null,null,'f'),
('01a2adc8-0925-7635-a716-c6ce6b2a1101','default','part','1',null,null,null,null,null,'01a2adc8-086d-73a5-a8cc-82e8b69e862b','spare','1','0','f','2090-01-02 09:00:03.619266+00','waiting','cure','{"plan":"slow","marks":[]}','{"node":"cure","value":null,"exit":{"node":"cure"}}',null,'f','1','3',null,null,null,null,null,'f'),
('01a2adc8-0925-7635-a716-c6ce6b2a1102','default','part','1',null,null,null,null,null,'01a2adc8-0873-75f6-a29b-eccd0dd5d651','spare','1','0','f','2090-01-02 09:00:03.619266+00','cancelled','cure','{"plan":"slow","marks":[]}',null,null,'f','1','4',null,null,null,null,'2090-01-02 09:02:07.085394+00','f'),
('01a2adc8-0926-751e-9234-304567494512','default','part','1',null,null,null,null,null,'01a2adc8-0846-72fc-a187-082069fb2143','parts','1','0','f','2090-01-02 09:00:03.588146+00','waiting','cure','{"plan":"slow","marks":[]}','{"node":"cure","value":null,"exit":{"node":"cure"}}',null,'f','1','3',null,null,null,null,null,'f'),
('01a2adc8-0955-7232-b050-8cec6d162d57','default','part','1',null,null,null,null,null,'01a2adc8-085b-74e1-8d23-7de6e263492a','parts','1','0','f','2090-01-02 09:00:03.660899+00','stalled','make','{"plan":"broken","marks":[]}',null,null,'f','0','4',null,null,'step-failed','java.io.IOException: The mould is broken.',null,'t'),
('01a2adc8-09d5-74f9-a4fc-caf07dd65e09','default','review','1','branching','6fdee5db17910fd14bb0f239e2283227ca0450074b13732f99437b13b49a768e',null,null,null,null,null,null,null,null,'2090-01-02 09:00:03.797524+00','suspended','review','{"plan":"branching","marks":[]}',null,null,'f','1','2','01a2adc8-09fc-712e-9175-04d635fe5ee4',null,null,null,null,'f'),
('01a2adc8-09e0-77c4-8091-2541c0ade022','default','review','1','decided','a62a1d8892e61e56cfa7a74ccb02063227ee0a276167f621bba95ae5fb9454c3',null,null,null,null,null,null,null,null,'2090-01-02 09:00:03.8083+00','running','review','{"plan":"decided","marks":[]}','{"node":"review","value":{"verdict":"APPROVED","decisions":[{"actor":"mia","verdict":"APPROVED","cause":"PERSON","comment":"Fine.","at":"2090-01-02T09:02:07.103848Z"}],"payload":null,"original":[]},"exit":{"outcome":"accepted"}}',null,'f','1','3','01a2adc8-0a1e-74c9-82f1-2c6ee7e60ea6',null,null,null,null,'f'),
('01a2adc8-09ed-7310-a54d-4de64ff8e7f3','default','fermata.approval','1','auto-approving','2d78032304f0a9e4e494bd6e3c5282900a11aa6e733b9d031f1f9d316e5c59c9',null,null,null,null,null,null,null,null,'2090-01-02 09:00:03.84053+00','suspended','approval','{"title":"Leave"}',null,null,'f','0','2','01a2adc8-0a02-70ac-9a4f-5e1dcec29efc',null,null,null,null,'f'),
('01a2adc8-0a1e-74c9-82f1-2c6ee7e60ea5','default','fermata.approval','1','escalated','3692adee4dd41d6f1d098da2b37b694904140222c6ae9f7d65c2a0381fb66e28',null,null,null,null,null,null,null,null,'2090-01-02 09:00:03.880827+00','suspended','approval','{"title":"Budget"}',null,null,'f','0','4','01a2adc8-0b2d-748b-9ce2-898c1e0c78a1',null,null,null,null,'f'),
('01a2adc8-0a5c-761a-b58e-a15201522afd','default','fermata.approval','1','reminded','f296c4637951733ffa23b49160502dd578c0339421171e1777b1de8c55b2ed3d',null,null,null,null,null,null,null,null,'2090-01-02 09:00:03.935204+00','suspended','approval','{"title":"Contract"}',null,null,'f','0','3','01a2adc8-0a61-7260-ab10-49ea9582f547',null,null,null,null,'f'),
('01a2adc8-0cb8-77a0-9511-76b8a89f8edd','default','fermata.approval','1','edited','fec4f6b2f62a21cfe1e2b2012d48de1cd9c2691b22f2eaa6b29e12fd2a956a7f','ivy',null,null,null,null,null,null,null,'2090-01-02 09:02:04.54247+00','suspended','approval','{"title":"Purchase"}',null,null,'f','0','4','01a2adc8-0cc0-77ec-9a9e-3014bf9b5107',null,null,null,null,'f'),
('01a2adc8-0d16-7537-b6b5-3daf171ba099','default','fermata.approval','1','claimed','f7fad4567af1601ca19e32e53c0c903d5dea70d905a5e204010ccbd4313426c0','ivy',null,null,null,null,null,null,null,'2090-01-02 09:02:04.631989+00','suspended','approval','{"title":"Lease"}',null,null,'f','0','4','01a2adc8-0d1a-7657-9426-8d91de3b580a',null,null,null,null,'f'),
('01a2adc8-0d47-71ea-8789-d9be90190ef6','default','fermata.approval','1','returned','0260d2c51a2666221a53eadc27ab669ca263fcccd1134434a174eef2d99d46bc','ivy',null,null,null,null,null,null,null,'2090-01-02 09:02:04.679309+00','suspended','approval','{"title":"Travel"}',null,null,'f','0','4','01a2adc8-0d56-71a8-a30c-c834fe34a954',null,null,null,null,'f'),
('01a2adc8-0d5e-73fd-b7ab-9a735b99e28b','default','fermata.approval','1','overridden','f92f0694dee07c35e65bfb528879ee3c4dfd179fb96b2408873f36511196c289','ivy',null,null,null,null,null,null,null,'2090-01-02 09:02:04.703374+00','completed','approval','{"title":"Gift"}',null,null,'f','0','6','01a2adc8-0d61-7105-ad46-db773748e21d','rejected',null,null,'2090-01-02 09:02:04.742262+00','f'),
('01a2adc8-0d93-7457-a9b1-449f0bdf1893','default','report','1','unsent','978eb28fbaf9b2f111a9257146d19b160fe7e7eb5436faaf8b5233f5c696a84a',null,null,null,null,null,null,null,null,'2090-01-02 09:02:04.755882+00','completed','tell','{"plan":"unsent","marks":[]}',null,null,'f','0','3',null,'told',null,null,'2090-01-02 09:02:04.762929+00','f'),
('01a2adc8-0d99-757c-b327-49f1e376dfdb','default','report','1','refused','bca6469d5b869b1d80a38fe7b2c4439c0d6c1adcae6bc30191b8c7c66f8ae18f',null,null,null,null,null,null,null,null,'2090-01-02 09:02:04.760529+00','completed','tell','{"plan":"refused","marks":[]}',null,null,'f','0','3',null,'told',null,null,'2090-01-02 09:02:04.774107+00','f'),
('01a2adc8-0ed4-70e3-a728-9844d16edea8','default','tick','1',null,null,null,'2090-01-02 09:02:05.055+00',null,null,null,null,null,null,'2090-01-02 09:02:05.076927+00','waiting','rest','{"plan":"slow","marks":[]}','{"node":"rest","value":null,"exit":{"node":"rest"}}',null,'f','1','3',null,null,null,null,null,'f'),
('01a2adc8-1298-7517-81a8-22570e2a0397','default','fermata.approval','1','mailed','2dfb5a01ee0beaa05efc9c68d0a9654badf5b288ab4bd999ef6f1a102f6824cc',null,null,null,null,null,null,null,null,'2090-01-02 09:02:06.040727+00','suspended','approval','{"title":"Mailed"}',null,null,'f','0','2','01a2adc8-129a-718e-b7d0-f9a7f42e0788',null,null,null,null,'f'),
('01a2adc8-147c-7274-a4c4-fe1d5786b824','default','fermata.approval','1','unmailed','2e71811de5309e6e883d0f157149a7fd44ca3224b55fc417758e8e0040ea80b0',null,null,null,null,null,null,null,null,'2090-01-02 09:02:06.525194+00','suspended','approval','{"title":"Unmailed"}',null,null,'f','0','6','01a2adc8-147e-73af-a076-4f3239b8d450',null,null,null,null,'f'),
('01a2adc8-1509-7006-bc90-ce9005cb7541','default','fermata.approval','1','withdrawn','fbc25548244adbb68880077ffdcd082f41b3bd0bc8cd5f36f45887e1c21c7413','ivy',null,null,null,null,null,null,null,'2090-01-02 09:02:06.665816+00','cancelled','approval','{"title":"Withdrawn"}',null,null,'f','0','4','01a2adc8-150b-70eb-8e37-4c6240b793a2',null,null,null,'2090-01-02 09:02:06.677803+00','f'),
('01a2adc8-162f-7516-b86d-e68b9c84038b','default','order','1','leased','be39e3a3698ce17f0df0739e9e02b57c4056f30008e51fabeb26ab89e36e8dc5',null,null,null,null,null,null,null,null,'2090-01-02 09:02:06.958857+00','running','charge','{"plan":"leased","marks":["booked"]}',null,'{"undo":[{"executionId":"01a2adc8-162f-7516-b86d-e68b9c84038b","ranAs":"book","passes":0},{"executionId":"01a2adc8-162f-7516-b86d-e68b9c84038b","ranAs":"charge","passes":1}],"fans":{},"closing":null}','f','1','2',null,null,null,null,null,'f'),
('01a2adc8-1640-7534-984e-8d149bb26bae','default','order','1','ready','5836b29434c39fac8005dad05bc9064576057dbc8824fd1a0f146090653d185b',null,null,null,null,null,null,null,null,'2090-01-02 09:02:06.975411+00','running','book','{"plan":"ready","marks":[]}',null,null,'f','0','1',null,null,null,null,null,'f');
insert into fermata_migration (installed_rank, version, description, type, script, checksum, installed_by, installed_on, execution_time, success) overriding system value values
('0',null,'<< Flyway Schema Creation >>','SCHEMA','"test_7cf81e1de8334d6ba25cea67cb7720de"',null,'postgres','2026-12-25 15:18:13.508016','0','t'),
('1','1','schema','SQL','V1__schema.sql','-143017146','postgres','2026-12-25 15:18:13.508016','95','t');
insert into history (execution_id, seq, at, type, node, actor, suspension_id, data) overriding system value values
('01a2adc8-0396-76b1-8ce1-90255fbde23b','1','2090-01-02 09:00:02.252073+00','execution.started','book',null,null,'{"version":1}'),
('01a2adc8-0396-76b1-8ce1-90255fbde23b','2','2090-01-02 09:00:02.507409+00','step.completed','book',null,null,'{"attempt":1}'),
('01a2adc8-0396-76b1-8ce1-90255fbde23b','3','2090-01-02 09:00:02.527761+00','step.completed','charge',null,null,'{"attempt":1}'),
('01a2adc8-0396-76b1-8ce1-90255fbde23b','4','2090-01-02 09:00:02.527761+00','condition.evaluated','lost',null,null,'{"result":false}'),
('01a2adc8-0396-76b1-8ce1-90255fbde23b','5','2090-01-02 09:00:02.527761+00','execution.completed','lost',null,null,'{"outcome":"shipped"}'),
('01a2adc8-041a-7373-9877-0162a077cb35','1','2090-01-02 09:00:02.330436+00','execution.started','book',null,null,'{"version":1}'),
('01a2adc8-041a-7373-9877-0162a077cb35','2','2090-01-02 09:00:02.550282+00','step.completed','book',null,null,'{"attempt":1}'),
('01a2adc8-041a-7373-9877-0162a077cb35','3','2090-01-02 09:00:02.57603+00','step.completed','charge',null,null,'{"attempt":1}'),
('01a2adc8-041a-7373-9877-0162a077cb35','4','2090-01-02 09:00:02.57603+00','condition.evaluated','lost',null,null,'{"result":true}'),
('01a2adc8-041a-7373-9877-0162a077cb35','5','2090-01-02 09:00:02.57603+00','execution.unwinding','lost',null,null,'{"to":"failed","error":{"code":"lost","message":"It was lost."}}'),
('01a2adc8-041a-7373-9877-0162a077cb35','6','2090-01-02 09:00:02.776359+00','undo.completed','charge',null,null,'{"attempt":1}'),
('01a2adc8-041a-7373-9877-0162a077cb35','7','2090-01-02 09:00:02.805075+00','undo.completed','book',null,null,'{"attempt":1}'),
('01a2adc8-041a-7373-9877-0162a077cb35','8','2090-01-02 09:00:02.805075+00','execution.failed','lost',null,null,'{"error":{"code":"lost","message":"It was lost."}}'),
('01a2adc8-042c-7624-9ed7-777dd2f9f229','1','2090-01-02 09:00:02.348204+00','execution.started','book',null,null,'{"version":1}'),
('01a2adc8-042c-7624-9ed7-777dd2f9f229','2','2090-01-02 09:00:02.609714+00','step.completed','book',null,null,'{"attempt":1}'),
('01a2adc8-042c-7624-9ed7-777dd2f9f229','3','2090-01-02 09:00:02.637436+00','step.completed','charge',null,null,'{"attempt":1}'),
('01a2adc8-042c-7624-9ed7-777dd2f9f229','4','2090-01-02 09:00:02.637436+00','condition.evaluated','lost',null,null,'{"result":false}'),
('01a2adc8-042c-7624-9ed7-777dd2f9f229','5','2090-01-02 09:00:02.637436+00','execution.completed','lost',null,null,'{"outcome":"shipped"}'),
('01a2adc8-042c-7624-9ed7-777dd2f9f229','6','2090-01-02 09:00:02.883338+00','execution.erased',null,'ada',null,'{}'),
('01a2adc8-043d-7591-90da-13c00edd052c','1','2090-01-02 09:00:02.365324+00','execution.started','book',null,null,'{"version":1}'),
('01a2adc8-043d-7591-90da-13c00edd052c','2','2090-01-02 09:00:02.698856+00','step.failed','book',null,null,'{"attempt":1,"error":{"code":"step-failed","message":"java.io.IOException: The shop is closed."}}'),
('01a2adc8-043d-7591-90da-13c00edd052c','3','2090-01-02 09:00:02.698856+00','execution.stalled','book',null,null,'{"error":{"code":"step-failed","message":"java.io.IOException: The shop is closed."}}'),
('01a2adc8-0444-7670-a9c3-256dd226ad0f','1','2090-01-02 09:00:02.375378+00','execution.started','book',null,null,'{"version":1}'),
('01a2adc8-0444-7670-a9c3-256dd226ad0f','2','2090-01-02 09:00:02.722992+00','step.completed','book',null,null,'{"attempt":1}'),
('01a2adc8-0444-7670-a9c3-256dd226ad0f','3','2090-01-02 09:00:02.732662+00','step.failed','charge',null,null,'{"attempt":1,"error":{"code":"step-failed","message":"java.io.IOException: The bank is away."},"retryIn":"PT56M12.853S"}'),
('01a2adc8-0455-7426-aa32-619921f34669','1','2090-01-02 09:00:02.389035+00','execution.started','book',null,null,'{"version":1}'),
('01a2adc8-0455-7426-aa32-619921f34669','2','2090-01-02 09:00:02.756211+00','step.completed','book',null,null,'{"attempt":1}'),
('01a2adc8-0455-7426-aa32-619921f34669','3','2090-01-02 09:00:02.762032+00','step.completed','charge',null,null,'{"attempt":1}'),
('01a2adc8-0455-7426-aa32-619921f34669','4','2090-01-02 09:00:02.762032+00','condition.evaluated','lost',null,null,'{"result":true}'),
('01a2adc8-0455-7426-aa32-619921f34669','5','2090-01-02 09:00:02.762032+00','execution.unwinding','lost',null,null,'{"to":"failed","error":{"code":"lost","message":"It was lost."}}'),
('01a2adc8-0455-7426-aa32-619921f34669','6','2090-01-02 09:00:02.789426+00','undo.completed','charge',null,null,'{"attempt":1}'),
('01a2adc8-0455-7426-aa32-619921f34669','7','2090-01-02 09:00:02.815843+00','undo.failed','book',null,null,'{"attempt":1,"error":{"code":"step-failed","message":"java.io.IOException: The warehouse is away."}}'),
('01a2adc8-0455-7426-aa32-619921f34669','8','2090-01-02 09:00:02.815843+00','execution.stalled','book',null,null,'{"error":{"code":"step-failed","message":"java.io.IOException: The warehouse is away."}}'),
('01a2adc8-06f8-77d6-b603-6c012364be82','1','2090-01-02 09:00:03.063996+00','execution.started','send',null,null,'{"version":1}'),
('01a2adc8-06f8-77d6-b603-6c012364be82','2','2090-01-02 09:00:03.080751+00','step.completed','send',null,null,'{"attempt":1}'),
('01a2adc8-06f8-77d6-b603-6c012364be82','3','2090-01-02 09:00:03.080751+00','condition.evaluated','early',null,null,'{"result":true}'),
('01a2adc8-06f8-77d6-b603-6c012364be82','4','2090-01-02 09:00:03.080751+00','sleep.started','grace',null,null,'{"until":"2090-01-02T10:00:03.080751Z"}'),
('01a2adc8-06f8-77d6-b603-6c012364be82','5','2090-01-02 09:00:03.113683+00','signal.received','grace',null,null,'{"signal":"paid"}'),
('01a2adc8-0700-7429-998f-5abfc508133a','1','2090-01-02 09:00:03.078191+00','execution.started','send',null,null,'{"version":1}'),
('01a2adc8-0700-7429-998f-5abfc508133a','2','2090-01-02 09:00:03.09947+00','step.completed','send',null,null,'{"attempt":1}'),
('01a2adc8-0700-7429-998f-5abfc508133a','3','2090-01-02 09:00:03.09947+00','condition.evaluated','early',null,null,'{"result":false}'),
('01a2adc8-0700-7429-998f-5abfc508133a','4','2090-01-02 09:00:03.09947+00','suspension.created','payment',null,'01a2adc8-073a-72a9-91ca-3aac7ecc31ef','{"title":"payment","level":0,"signal":"paid","expiresAt":"2090-01-12T09:00:03.099470Z"}'),
('01a2adc8-070f-7479-b02b-0efdbb620e74','1','2090-01-02 09:00:03.087028+00','execution.started','send',null,null,'{"version":1}'),
('01a2adc8-070f-7479-b02b-0efdbb620e74','2','2090-01-02 09:00:03.166846+00','step.completed','send',null,null,'{"attempt":1}'),
('01a2adc8-070f-7479-b02b-0efdbb620e74','3','2090-01-02 09:00:03.166846+00','condition.evaluated','early',null,null,'{"result":false}'),
('01a2adc8-070f-7479-b02b-0efdbb620e74','4','2090-01-02 09:00:03.166846+00','suspension.created','payment',null,'01a2adc8-076c-71c8-bd24-5b9fea54af85','{"title":"payment","level":0,"signal":"paid","expiresAt":"2090-01-12T09:00:03.166846Z"}'),
('01a2adc8-070f-7479-b02b-0efdbb620e74','5','2090-01-02 09:00:03.359741+00','execution.moved','payment',null,null,'{"fromVersion":1,"toVersion":2,"fromNode":"payment"}'),
('01a2adc8-0715-76b4-9427-4c7c36a3dca8','1','2090-01-02 09:00:03.093228+00','execution.started','issue',null,null,'{"version":2}'),
('01a2adc8-0715-76b4-9427-4c7c36a3dca8','2','2090-01-02 09:00:03.191949+00','step.completed','issue',null,null,'{"attempt":1}'),
('01a2adc8-0715-76b4-9427-4c7c36a3dca8','3','2090-01-02 09:00:03.191949+00','condition.evaluated','early',null,null,'{"result":false}'),
('01a2adc8-0715-76b4-9427-4c7c36a3dca8','4','2090-01-02 09:00:03.191949+00','suspension.created','payment',null,'01a2adc8-077d-73eb-8aa9-3fbdfb40b7bc','{"title":"payment","level":0,"signal":"paid","expiresAt":"2090-01-12T09:00:03.191949Z"}'),
('01a2adc8-0715-76b4-9427-4c7c36a3dca8','5','2090-01-02 09:02:07.040361+00','signal.received','payment',null,null,'{"signal":"paid"}'),
('01a2adc8-0715-76b4-9427-4c7c36a3dca8','6','2090-01-02 09:02:07.040361+00','signal.consumed','payment',null,'01a2adc8-077d-73eb-8aa9-3fbdfb40b7bc','{"signal":"paid","receivedSeq":5}'),
('01a2adc8-0833-7555-84ea-2aa9fd68de98','1','2090-01-02 09:00:03.38026+00','execution.started','book',null,null,'{"version":1}'),
('01a2adc8-0833-7555-84ea-2aa9fd68de98','2','2090-01-02 09:00:03.389812+00','children.started','book',null,null,'{}'),
('01a2adc8-083a-70ea-95c4-4c159927222a','1','2090-01-02 09:00:03.386557+00','execution.started','parts',null,null,'{"version":1}'),
('01a2adc8-083a-70ea-95c4-4c159927222a','2','2090-01-02 09:00:03.40824+00','children.started','parts',null,null,'{}'),
('01a2adc8-0840-7582-b37f-7b7fe66aa5ee','1','2090-01-02 09:00:03.389812+00','execution.started','reserve',null,null,'{"version":1}'),
('01a2adc8-0840-7582-b37f-7b7fe66aa5ee','2','2090-01-02 09:00:03.460867+00','step.completed','reserve',null,null,'{"attempt":1}'),
('01a2adc8-0840-7582-b37f-7b7fe66aa5ee','3','2090-01-02 09:00:03.460867+00','execution.completed','reserve',null,null,'{"outcome":"(joined)"}'),
('01a2adc8-0840-7582-b37f-7b7fe66aa5ef','1','2090-01-02 09:00:03.389812+00','execution.started','apply',null,null,'{"version":1}'),
('01a2adc8-0840-7582-b37f-7b7fe66aa5ef','2','2090-01-02 09:00:03.496696+00','sleep.started','apply',null,null,'{"until":"2090-01-02T10:00:03.496696Z"}'),
('01a2adc8-0846-72fc-a187-082069fb2143','1','2090-01-02 09:00:03.398246+00','execution.started','parts',null,null,'{"version":1}'),
('01a2adc8-0846-72fc-a187-082069fb2143','2','2090-01-02 09:00:03.513552+00','children.started','parts',null,null,'{}'),
('01a2adc8-0855-74e5-b94d-9d99e3859bb1','1','2090-01-02 09:00:03.40824+00','execution.started','slow',null,null,'{"version":1}'),
('01a2adc8-0855-74e5-b94d-9d99e3859bb1','2','2090-01-02 09:00:03.513552+00','condition.evaluated','slow',null,null,'{"result":false}'),
('01a2adc8-0855-74e5-b94d-9d99e3859bb1','3','2090-01-02 09:00:03.513552+00','step.completed','make',null,null,'{"attempt":1}'),
('01a2adc8-0855-74e5-b94d-9d99e3859bb1','4','2090-01-02 09:00:03.513552+00','execution.completed','make',null,null,'{"outcome":"made"}'),
('01a2adc8-0855-74e5-b94d-9d99e3859bb2','1','2090-01-02 09:00:03.40824+00','execution.started','slow',null,null,'{"version":1}'),
('01a2adc8-0855-74e5-b94d-9d99e3859bb2','2','2090-01-02 09:00:03.572101+00','condition.evaluated','slow',null,null,'{"result":true}'),
('01a2adc8-0855-74e5-b94d-9d99e3859bb2','3','2090-01-02 09:00:03.572101+00','sleep.started','cure',null,null,'{"until":"2090-01-02T10:00:03.572101Z"}'),
('01a2adc8-085b-74e1-8d23-7de6e263492a','1','2090-01-02 09:00:03.419771+00','execution.started','parts',null,null,'{"version":1}'),
('01a2adc8-085b-74e1-8d23-7de6e263492a','2','2090-01-02 09:00:03.588803+00','children.started','parts',null,null,'{}'),
('01a2adc8-085b-74e1-8d23-7de6e263492a','3','2090-01-02 09:02:07.055331+00','items.retried','parts',null,null,'{"items":1}'),
('01a2adc8-0863-7462-a803-52c4eb513c59','1','2090-01-02 09:00:03.427261+00','execution.started','spare',null,null,'{"version":1}'),
('01a2adc8-0863-7462-a803-52c4eb513c59','2','2090-01-02 09:00:03.611458+00','children.started','spare',null,null,'{}'),
('01a2adc8-086d-73a5-a8cc-82e8b69e862b','1','2090-01-02 09:00:03.437129+00','execution.started','spare',null,null,'{"version":1}'),
('01a2adc8-086d-73a5-a8cc-82e8b69e862b','2','2090-01-02 09:00:03.619266+00','children.started','spare',null,null,'{}'),
('01a2adc8-086d-73a5-a8cc-82e8b69e862b','3','2090-01-02 09:02:07.068432+00','execution.unwinding','spare','ada',null,'{"to":"cancelled","reason":"Not worth it."}'),
('01a2adc8-0873-75f6-a29b-eccd0dd5d651','1','2090-01-02 09:00:03.443575+00','execution.started','spare',null,null,'{"version":1}'),
('01a2adc8-0873-75f6-a29b-eccd0dd5d651','2','2090-01-02 09:00:03.619266+00','children.started','spare',null,null,'{}'),
('01a2adc8-091d-7603-a754-773a364f6dc6','1','2090-01-02 09:00:03.611458+00','execution.started','slow',null,null,'{"version":1}'),
('01a2adc8-091d-7603-a754-773a364f6dc6','2','2090-01-02 09:00:03.639007+00','condition.evaluated','slow',null,null,'{"result":true}'),
('01a2adc8-091d-7603-a754-773a364f6dc6','3','2090-01-02 09:00:03.639007+00','sleep.started','cure',null,null,'{"until":"2090-01-02T10:00:03.639007Z"}'),
('01a2adc8-0925-7635-a716-c6ce6b2a1101','1','2090-01-02 09:00:03.619266+00','execution.started','slow',null,null,'{"version":1}'),
('01a2adc8-0925-7635-a716-c6ce6b2a1101','2','2090-01-02 09:00:03.662429+00','condition.evaluated','slow',null,null,'{"result":true}'),
('01a2adc8-0925-7635-a716-c6ce6b2a1101','3','2090-01-02 09:00:03.662429+00','sleep.started','cure',null,null,'{"until":"2090-01-02T10:00:03.662429Z"}'),
('01a2adc8-0925-7635-a716-c6ce6b2a1102','1','2090-01-02 09:00:03.619266+00','execution.started','slow',null,null,'{"version":1}'),
('01a2adc8-0925-7635-a716-c6ce6b2a1102','2','2090-01-02 09:00:03.68471+00','condition.evaluated','slow',null,null,'{"result":true}'),
('01a2adc8-0925-7635-a716-c6ce6b2a1102','3','2090-01-02 09:00:03.68471+00','sleep.started','cure',null,null,'{"until":"2090-01-02T10:00:03.684710Z"}'),
('01a2adc8-0925-7635-a716-c6ce6b2a1102','4','2090-01-02 09:02:07.085394+00','execution.cancelled','cure',null,null,'{}'),
('01a2adc8-0926-751e-9234-304567494512','1','2090-01-02 09:00:03.588146+00','execution.started','slow',null,null,'{"version":1}'),
('01a2adc8-0926-751e-9234-304567494512','2','2090-01-02 09:00:03.67768+00','condition.evaluated','slow',null,null,'{"result":true}'),
('01a2adc8-0926-751e-9234-304567494512','3','2090-01-02 09:00:03.67768+00','sleep.started','cure',null,null,'{"until":"2090-01-02T10:00:03.677680Z"}'),
('01a2adc8-0955-7232-b050-8cec6d162d57','1','2090-01-02 09:00:03.660899+00','execution.started','slow',null,null,'{"version":1}'),
('01a2adc8-0955-7232-b050-8cec6d162d57','2','2090-01-02 09:00:03.720792+00','condition.evaluated','slow',null,null,'{"result":false}'),
('01a2adc8-0955-7232-b050-8cec6d162d57','3','2090-01-02 09:00:03.720792+00','step.failed','make',null,null,'{"attempt":1,"error":{"code":"step-failed","message":"java.io.IOException: The mould is broken."}}'),
('01a2adc8-0955-7232-b050-8cec6d162d57','4','2090-01-02 09:00:03.720792+00','execution.stalled','make',null,null,'{"error":{"code":"step-failed","message":"java.io.IOException: The mould is broken."}}'),
('01a2adc8-09d5-74f9-a4fc-caf07dd65e09','1','2090-01-02 09:00:03.797524+00','execution.started','review',null,null,'{"version":1}'),
('01a2adc8-09d5-74f9-a4fc-caf07dd65e09','2','2090-01-02 09:00:03.835187+00','suspension.created','review',null,'01a2adc8-09fc-712e-9175-04d635fe5ee4','{"title":"review","level":0,"ask":{"users":["mia"],"groups":[]},"expiresAt":"2090-01-02T10:00:03.835187Z"}'),
('01a2adc8-09e0-77c4-8091-2541c0ade022','1','2090-01-02 09:00:03.8083+00','execution.started','review',null,null,'{"version":1}'),
('01a2adc8-09e0-77c4-8091-2541c0ade022','2','2090-01-02 09:00:03.867111+00','suspension.created','review',null,'01a2adc8-0a1e-74c9-82f1-2c6ee7e60ea6','{"title":"review","level":0,"ask":{"users":["mia"],"groups":[]},"expiresAt":"2090-01-02T10:00:03.867111Z"}'),
('01a2adc8-09e0-77c4-8091-2541c0ade022','3','2090-01-02 09:02:07.103848+00','suspension.decided','review','mia','01a2adc8-0a1e-74c9-82f1-2c6ee7e60ea6','{"verdict":"approved","cause":"person","comment":"Fine.","status":"approved"}'),
('01a2adc8-09ed-7310-a54d-4de64ff8e7f3','1','2090-01-02 09:00:03.84053+00','execution.started','approval',null,null,'{"version":1}'),
('01a2adc8-09ed-7310-a54d-4de64ff8e7f3','2','2090-01-02 09:00:03.84053+00','suspension.created','approval',null,'01a2adc8-0a02-70ac-9a4f-5e1dcec29efc','{"title":"Leave","level":0,"ask":{"users":["mia"],"groups":[]},"expiresAt":"2090-01-02T10:00:03.840530Z"}'),
('01a2adc8-0a1e-74c9-82f1-2c6ee7e60ea5','1','2090-01-02 09:00:03.880827+00','execution.started','approval',null,null,'{"version":1}'),
('01a2adc8-0a1e-74c9-82f1-2c6ee7e60ea5','2','2090-01-02 09:00:03.880827+00','suspension.created','approval',null,'01a2adc8-0a2a-75de-927c-05dff9f72dde','{"title":"Budget","level":0,"ask":{"users":["mia"],"groups":[]},"expiresAt":"2090-01-02T09:01:03.880827Z"}'),
('01a2adc8-0a1e-74c9-82f1-2c6ee7e60ea5','3','2090-01-02 09:02:04.118878+00','suspension.expired','approval',null,'01a2adc8-0a2a-75de-927c-05dff9f72dde','{"timeoutBehavior":"escalate","level":0,"expiresAt":"2090-01-02T09:01:03.880827Z","successorId":"01a2adc8-0b2d-748b-9ce2-898c1e0c78a1"}'),
('01a2adc8-0a1e-74c9-82f1-2c6ee7e60ea5','4','2090-01-02 09:02:04.118878+00','suspension.created','approval',null,'01a2adc8-0b2d-748b-9ce2-898c1e0c78a1','{"title":"Budget","level":1,"ask":{"users":["mia","lea"],"groups":[]},"expiresAt":"2090-01-02T10:02:04.118878Z"}'),
('01a2adc8-0a5c-761a-b58e-a15201522afd','1','2090-01-02 09:00:03.935204+00','execution.started','approval',null,null,'{"version":1}'),
('01a2adc8-0a5c-761a-b58e-a15201522afd','2','2090-01-02 09:00:03.935204+00','suspension.created','approval',null,'01a2adc8-0a61-7260-ab10-49ea9582f547','{"title":"Contract","level":0,"ask":{"users":["lea"],"groups":[]},"expiresAt":"2090-01-06T09:00:03.935204Z"}'),
('01a2adc8-0a5c-761a-b58e-a15201522afd','3','2090-01-02 09:02:04.162929+00','suspension.reminded','approval',null,'01a2adc8-0a61-7260-ab10-49ea9582f547','{"reminder":1,"expiresAt":"2090-01-06T09:00:03.935204Z"}'),
('01a2adc8-0cb8-77a0-9511-76b8a89f8edd','1','2090-01-02 09:02:04.54247+00','execution.started','approval','ivy',null,'{"version":1}'),
('01a2adc8-0cb8-77a0-9511-76b8a89f8edd','2','2090-01-02 09:02:04.54247+00','suspension.created','approval',null,'01a2adc8-0cc0-77ec-9a9e-3014bf9b5107','{"title":"Purchase","level":0,"ask":{"users":["mia","finn","lea"],"groups":[]},"expiresAt":"2090-01-03T09:02:04.542470Z"}'),
('01a2adc8-0cb8-77a0-9511-76b8a89f8edd','3','2090-01-02 09:02:04.577818+00','suspension.decided','approval','mia','01a2adc8-0cc0-77ec-9a9e-3014bf9b5107','{"verdict":"approved","cause":"person","edited":true,"status":"pending"}'),
('01a2adc8-0cb8-77a0-9511-76b8a89f8edd','4','2090-01-02 09:02:04.615681+00','suspension.decided','approval','dan','01a2adc8-0cc0-77ec-9a9e-3014bf9b5107','{"verdict":"approved","cause":"person","comment":"For Lea.","onBehalfOf":"lea","status":"pending"}'),
('01a2adc8-0d16-7537-b6b5-3daf171ba099','1','2090-01-02 09:02:04.631989+00','execution.started','approval','ivy',null,'{"version":1}'),
('01a2adc8-0d16-7537-b6b5-3daf171ba099','2','2090-01-02 09:02:04.631989+00','suspension.created','approval',null,'01a2adc8-0d1a-7657-9426-8d91de3b580a','{"title":"Lease","level":0,"ask":{"users":[],"groups":["finance","legal"]},"expiresAt":"2090-01-03T09:02:04.631989Z"}'),
('01a2adc8-0d16-7537-b6b5-3daf171ba099','3','2090-01-02 09:02:04.638391+00','suspension.delegated','approval','lea','01a2adc8-0d1a-7657-9426-8d91de3b580a','{"to":"ada","comment":"You know them."}'),
('01a2adc8-0d16-7537-b6b5-3daf171ba099','4','2090-01-02 09:02:04.665622+00','suspension.claimed','approval','mia','01a2adc8-0d1a-7657-9426-8d91de3b580a','{"until":"2090-01-02T10:02:04.665622Z"}'),
('01a2adc8-0d47-71ea-8789-d9be90190ef6','1','2090-01-02 09:02:04.679309+00','execution.started','approval','ivy',null,'{"version":1}'),
('01a2adc8-0d47-71ea-8789-d9be90190ef6','2','2090-01-02 09:02:04.679309+00','suspension.created','approval',null,'01a2adc8-0d48-75f5-a736-86adba6d966c','{"title":"Travel","level":0,"ask":{"users":["mia"],"groups":[]},"expiresAt":"2090-01-03T09:02:04.679309Z"}'),
('01a2adc8-0d47-71ea-8789-d9be90190ef6','3','2090-01-02 09:02:04.689044+00','suspension.decided','approval','mia','01a2adc8-0d48-75f5-a736-86adba6d966c','{"verdict":"returned","cause":"person","comment":"Too much.","status":"returned"}'),
('01a2adc8-0d47-71ea-8789-d9be90190ef6','4','2090-01-02 09:02:04.689044+00','suspension.created','approval',null,'01a2adc8-0d56-71a8-a30c-c834fe34a954','{"title":"Travel","level":0,"ask":{"users":["ivy"],"groups":[]},"expiresAt":"2090-01-03T09:02:04.689044Z"}'),
('01a2adc8-0d5e-73fd-b7ab-9a735b99e28b','1','2090-01-02 09:02:04.703374+00','execution.started','approval','ivy',null,'{"version":1}'),
('01a2adc8-0d5e-73fd-b7ab-9a735b99e28b','2','2090-01-02 09:02:04.703374+00','suspension.created','approval',null,'01a2adc8-0d61-7105-ad46-db773748e21d','{"title":"Gift","level":0,"ask":{"users":[],"groups":["finance","legal"]},"expiresAt":"2090-01-03T09:02:04.703374Z"}'),
('01a2adc8-0d5e-73fd-b7ab-9a735b99e28b','3','2090-01-02 09:02:04.709317+00','suspension.commented','approval','mia','01a2adc8-0d61-7105-ad46-db773748e21d','{"comment":"For whom?"}'),
('01a2adc8-0d5e-73fd-b7ab-9a735b99e28b','4','2090-01-02 09:02:04.721143+00','suspension.reassigned','approval','ada','01a2adc8-0d61-7105-ad46-db773748e21d','{"change":"remove","people":{"users":["finn"],"groups":["legal"]},"ask":{"users":[],"groups":["finance"]},"reason":"Not theirs.","status":"pending"}'),
('01a2adc8-0d5e-73fd-b7ab-9a735b99e28b','5','2090-01-02 09:02:04.742262+00','suspension.decided','approval','ada','01a2adc8-0d61-7105-ad46-db773748e21d','{"verdict":"rejected","cause":"override","comment":"No gifts.","status":"rejected"}'),
('01a2adc8-0d5e-73fd-b7ab-9a735b99e28b','6','2090-01-02 09:02:04.742262+00','execution.completed','approval',null,null,'{"outcome":"rejected"}'),
('01a2adc8-0d93-7457-a9b1-449f0bdf1893','1','2090-01-02 09:02:04.755882+00','execution.started','tell',null,null,'{"version":1}'),
('01a2adc8-0d93-7457-a9b1-449f0bdf1893','2','2090-01-02 09:02:04.762929+00','message.queued','tell',null,null,'{"destination":"memory:out"}'),
('01a2adc8-0d93-7457-a9b1-449f0bdf1893','3','2090-01-02 09:02:04.762929+00','execution.completed','tell',null,null,'{"outcome":"told"}'),
('01a2adc8-0d99-757c-b327-49f1e376dfdb','1','2090-01-02 09:02:04.760529+00','execution.started','tell',null,null,'{"version":1}'),
('01a2adc8-0d99-757c-b327-49f1e376dfdb','2','2090-01-02 09:02:04.774107+00','message.queued','tell',null,null,'{"destination":"memory:out"}'),
('01a2adc8-0d99-757c-b327-49f1e376dfdb','3','2090-01-02 09:02:04.774107+00','execution.completed','tell',null,null,'{"outcome":"told"}'),
('01a2adc8-0ed4-70e3-a728-9844d16edea8','1','2090-01-02 09:02:05.076927+00','execution.started','slow',null,null,'{"version":1}'),
('01a2adc8-0ed4-70e3-a728-9844d16edea8','2','2090-01-02 09:02:05.086081+00','condition.evaluated','slow',null,null,'{"result":true}'),
('01a2adc8-0ed4-70e3-a728-9844d16edea8','3','2090-01-02 09:02:05.086081+00','sleep.started','rest',null,null,'{"until":"2090-01-02T10:02:05.086081Z"}'),
('01a2adc8-1298-7517-81a8-22570e2a0397','1','2090-01-02 09:02:06.040727+00','execution.started','approval',null,null,'{"version":1}'),
('01a2adc8-1298-7517-81a8-22570e2a0397','2','2090-01-02 09:02:06.040727+00','suspension.created','approval',null,'01a2adc8-129a-718e-b7d0-f9a7f42e0788','{"title":"Mailed","level":0,"ask":{"users":["finn"],"groups":[]},"expiresAt":"2090-01-03T09:02:06.040727Z"}'),
('01a2adc8-147c-7274-a4c4-fe1d5786b824','1','2090-01-02 09:02:06.525194+00','execution.started','approval',null,null,'{"version":1}'),
('01a2adc8-147c-7274-a4c4-fe1d5786b824','2','2090-01-02 09:02:06.525194+00','suspension.created','approval',null,'01a2adc8-147e-73af-a076-4f3239b8d450','{"title":"Unmailed","level":0,"ask":{"users":["mia","finn"],"groups":[]},"expiresAt":"2090-01-03T09:02:06.525194Z"}'),
('01a2adc8-147c-7274-a4c4-fe1d5786b824','3','2090-01-02 09:02:06.52954+00','suspension.decided','approval','mia','01a2adc8-147e-73af-a076-4f3239b8d450','{"verdict":"approved","cause":"person","status":"pending"}'),
('01a2adc8-147c-7274-a4c4-fe1d5786b824','4','2090-01-02 09:02:06.569151+00','suspension.decided','approval','finn','01a2adc8-147e-73af-a076-4f3239b8d450','{"verdict":"approved","cause":"person","comment":"Now two.","edited":true,"voided":["mia"],"status":"pending"}'),
('01a2adc8-147c-7274-a4c4-fe1d5786b824','5','2090-01-02 09:02:06.607862+00','suspension.reassigned','approval','ada','01a2adc8-147e-73af-a076-4f3239b8d450','{"change":"add","people":{"users":["lea"],"groups":[]},"ask":{"users":["mia","finn","lea"],"groups":[]},"reason":"It is legal''s too.","status":"pending"}'),
('01a2adc8-147c-7274-a4c4-fe1d5786b824','6','2090-01-02 09:02:06.64141+00','suspension.delegated','approval','lea','01a2adc8-147e-73af-a076-4f3239b8d450','{"to":"ivy","comment":"Over to you."}'),
('01a2adc8-1509-7006-bc90-ce9005cb7541','1','2090-01-02 09:02:06.665816+00','execution.started','approval','ivy',null,'{"version":1}'),
('01a2adc8-1509-7006-bc90-ce9005cb7541','2','2090-01-02 09:02:06.665816+00','suspension.created','approval',null,'01a2adc8-150b-70eb-8e37-4c6240b793a2','{"title":"Withdrawn","level":0,"ask":{"users":["mia"],"groups":[]},"expiresAt":"2090-01-03T09:02:06.665816Z"}'),
('01a2adc8-1509-7006-bc90-ce9005cb7541','3','2090-01-02 09:02:06.677803+00','suspension.cancelled','approval','ada','01a2adc8-150b-70eb-8e37-4c6240b793a2','{}'),
('01a2adc8-1509-7006-bc90-ce9005cb7541','4','2090-01-02 09:02:06.677803+00','execution.cancelled','approval','ada',null,'{"reason":"Asked twice."}'),
('01a2adc8-162f-7516-b86d-e68b9c84038b','1','2090-01-02 09:02:06.958857+00','execution.started','book',null,null,'{"version":1}'),
('01a2adc8-162f-7516-b86d-e68b9c84038b','2','2090-01-02 09:02:06.971612+00','step.completed','book',null,null,'{"attempt":1}'),
('01a2adc8-1640-7534-984e-8d149bb26bae','1','2090-01-02 09:02:06.975411+00','execution.started','book',null,null,'{"version":1}');
insert into item (execution_id, pass, position, status, state) overriding system value values
('01a2adc8-0846-72fc-a187-082069fb2143','1','1','queued','{"plan":"quick","marks":[]}'),
('01a2adc8-0846-72fc-a187-082069fb2143','1','2','queued','{"plan":"quick","marks":[]}'),
('01a2adc8-0846-72fc-a187-082069fb2143','1','3','queued','{"plan":"quick","marks":[]}'),
('01a2adc8-0846-72fc-a187-082069fb2143','1','0','started','{"plan":"slow","marks":[]}'),
('01a2adc8-0846-72fc-a187-082069fb2143','1','4','queued','{"plan":"quick","marks":[]}'),
('01a2adc8-085b-74e1-8d23-7de6e263492a','1','0','started','{"plan":"broken","marks":[]}');
insert into lease_extension (execution_id, token, expires_at) overriding system value values
('01a2adc8-162f-7516-b86d-e68b9c84038b','01a2adc8-163b-73aa-95e5-4904c2ecc77b','2090-01-02 09:02:12.882143+00');
insert into mail (execution_id, seq, recipient, tenant, suspension_id, data, created_at, due_at, attempts, error, dropped) overriding system value values
('01a2adc8-147c-7274-a4c4-fe1d5786b824','2','finn','default','01a2adc8-147e-73af-a076-4f3239b8d450','{"kind":"ASKED","actor":null,"comment":null}','2090-01-02 09:02:06.54083+00','2090-01-02 09:07:06.543031+00','1',null,'f'),
('01a2adc8-147c-7274-a4c4-fe1d5786b824','4','mia','default','01a2adc8-147e-73af-a076-4f3239b8d450','{"kind":"EDITED","actor":"finn","comment":"Now two."}','2090-01-02 09:02:06.62436+00','2090-01-02 09:07:06.627635+00','1',null,'f'),
('01a2adc8-147c-7274-a4c4-fe1d5786b824','5','dan','default','01a2adc8-147e-73af-a076-4f3239b8d450','{"kind":"REASSIGNED","actor":"ada","comment":"It is legal''s too."}','2090-01-02 09:02:06.684247+00','2090-01-02 09:07:06.689635+00','1',null,'f'),
('01a2adc8-147c-7274-a4c4-fe1d5786b824','6','ivy','default','01a2adc8-147e-73af-a076-4f3239b8d450','{"kind":"DELEGATED","actor":"lea","comment":"Over to you."}','2090-01-02 09:02:06.741414+00','2090-01-02 09:07:06.759096+00','1',null,'f'),
('01a2adc8-1509-7006-bc90-ce9005cb7541','3','ivy','default','01a2adc8-150b-70eb-8e37-4c6240b793a2','{"kind":"ENDED","actor":"ada","comment":null}','2090-01-02 09:02:06.799662+00','2090-01-02 09:07:06.807551+00','1',null,'f');
insert into notice (id, execution_id, target_id, body, due_at, failures) overriding system value values
('640450c8-07cd-44d8-bc92-5219fa8a0e85','01a2adc8-0925-7635-a716-c6ce6b2a1102','01a2adc8-0873-75f6-a29b-eccd0dd5d651','{"kind":"childMoved","child":{"parentId":"01a2adc8-0873-75f6-a29b-eccd0dd5d651","node":"spare","pass":1,"position":0,"branch":false},"from":"WAITING","to":"CANCELLED","outcome":null,"undo":[]}','2090-01-02 09:07:07.092314+00','0'),
('7a244fec-a210-4be2-9a84-4db17ac3774f','01a2adc8-085b-74e1-8d23-7de6e263492a','01a2adc8-0955-7232-b050-8cec6d162d57','{"kind":"tryAgain"}','2090-01-02 09:07:07.061566+00','0'),
('867ace67-a842-4a6e-bca4-a312182137dc','01a2adc8-086d-73a5-a8cc-82e8b69e862b','01a2adc8-0925-7635-a716-c6ce6b2a1101','{"kind":"stop"}','2090-01-02 09:07:07.076726+00','0'),
('b9f5428d-3b5f-4c6f-8761-47b08765c4e8','01a2adc8-085b-74e1-8d23-7de6e263492a','01a2adc8-085b-74e1-8d23-7de6e263492a','{"kind":"itemsQueued"}','2090-01-02 09:07:07.06035+00','0');
insert into outbox (subscription, execution_id, seq, due_at, created_at, token, failures, error, message) overriding system value values
('audit','01a2adc8-0d93-7457-a9b1-449f0bdf1893','2','2090-01-02 09:02:11.942607+00','2090-01-02 09:02:04.769831+00',null,'3','java.io.IOException: The audit log is away.',null),
('audit','01a2adc8-0d99-757c-b327-49f1e376dfdb','2','2090-01-02 09:02:11.946919+00','2090-01-02 09:02:04.78004+00',null,'3','java.io.IOException: The audit log is away.',null),
('send/memory:out','01a2adc8-0d93-7457-a9b1-449f0bdf1893','2','2090-01-02 09:02:11.948192+00','2090-01-02 09:02:04.767852+00',null,'3','The queue is away.','{"destination":"memory:out","body":"unsent","group":"reports","deduplicationId":"r-1"}');
insert into schedule (id, tenant, name, cron, interval_seconds, aligned_to, zone, missed_slots, catch_up_limit, overlap, workflow, input, revision, paused, paused_by, next_slot, last_execution_id, failures, error, due_at, waiting) overriding system value values
('01a2adc8-0213-777e-ade8-f46ef25d653d','default','declared','0 3 20 1 *',null,null,'Europe/Berlin','once','10','skip','tick',null,'0','f',null,'2090-01-20 02:00:00+00',null,'0',null,'2090-01-20 02:00:00+00','f'),
('01a2adc8-0e84-7116-a674-b516a1996b3f','default','interval',null,'1728000','2090-01-01 09:00:00+00','Europe/Berlin','all','5','allow','tick','{"input":"quick","isState":false,"caller":{"id":"ivy","groups":["sales"],"roles":["STARTER"]}}','0','f',null,'2090-01-21 09:00:00+00',null,'0',null,'2090-01-21 09:00:00+00','f'),
('01a2adc8-0e99-7286-84bb-ae3d90eb0889','default','paused','0 3 * * *',null,null,'Europe/Berlin','once','10','skip','tick','{"input":{"plan":"quick","marks":[]},"isState":true,"caller":null}','2','t','ada',null,null,'0',null,null,'f'),
('01a2adc8-0eb7-723d-b1cc-46618f23655d','default','queueing','0 3 1 12 *',null,null,'Europe/Berlin','once','10','queue','tick','{"input":{"plan":"slow","marks":[]},"isState":true,"caller":null}','4','f',null,'2090-12-01 02:00:00+00','01a2adc8-0ed4-70e3-a728-9844d16edea8','0',null,'2090-12-01 02:00:00+00','t');
insert into schedule_run (schedule_id, slot, cause, status, execution_id, error) overriding system value values
('01a2adc8-0eb7-723d-b1cc-46618f23655d','2090-01-02 09:02:05.055+00','manual','started','01a2adc8-0ed4-70e3-a728-9844d16edea8',null),
('01a2adc8-0eb7-723d-b1cc-46618f23655d','2090-01-02 09:02:05.087+00','manual','queued',null,null);
insert into signal (execution_id, seq, name, key, payload, consumed) overriding system value values
('01a2adc8-06f8-77d6-b603-6c012364be82','5','paid','t-1','"transfer"','f'),
('01a2adc8-0715-76b4-9427-4c7c36a3dca8','5','paid','t-1',null,'t');
insert into subscription (name, types) overriding system value values
('audit','{message.queued}'),
('fermata:mail','{suspension.cancelled,suspension.created,suspension.decided,suspension.delegated,suspension.expired,suspension.reassigned,suspension.reminded}'),
('send/memory:out','{letter}');
insert into substitution (id, tenant, absent, substitute, valid_from, valid_until, named_by, named_at, ended_by, ended_at) overriding system value values
('01a2adc8-0b90-7152-bae1-5bf5ac3e28e5','default','mia','finn','2090-01-02 09:02:04.239066+00','2090-01-07 09:00:00+00','mia','2090-01-02 09:02:04.239066+00','mia','2090-01-02 09:02:04.275188+00'),
('01a2adc8-0bbc-76be-ab59-39209e55b3e2','default','lea','dan','2090-01-02 09:02:04.282823+00','2090-01-07 09:00:00+00','lea','2090-01-02 09:02:04.282823+00',null,null);
insert into suspension (id, execution_id, tenant, workflow, initiator, node, title, payload, original_payload, level, ask, signal, timeout_behavior, policy, ballot, inbox_marks, actions, created_at, expires_at, wake_at, retry_at, sweep_failures, sweep_error, status, closed_at, successor_id) overriding system value values
('01a2adc8-073a-72a9-91ca-3aac7ecc31ef','01a2adc8-0700-7429-998f-5abfc508133a','default','invoice',null,'payment','payment','null',null,'0',null,'paid','fail','{"levels":[],"onTimeout":"FAIL","paths":{"approved":{"outcome":"settled by v1"},"rejected":{"outcome":"settled by v1"},"recorded":true}}',null,null,'0','2090-01-02 09:00:03.09947+00','2090-01-12 09:00:03.09947+00',null,null,'0',null,'pending',null,null),
('01a2adc8-076c-71c8-bd24-5b9fea54af85','01a2adc8-070f-7479-b02b-0efdbb620e74','default','invoice',null,'payment','payment','null',null,'0',null,'paid','fail','{"levels":[],"onTimeout":"FAIL","paths":{"approved":{"outcome":"settled by v2"},"rejected":{"outcome":"settled by v2"},"recorded":true}}',null,null,'0','2090-01-02 09:00:03.166846+00','2090-01-12 09:00:03.166846+00',null,null,'0',null,'pending',null,null),
('01a2adc8-077d-73eb-8aa9-3fbdfb40b7bc','01a2adc8-0715-76b4-9427-4c7c36a3dca8','default','invoice',null,'payment','payment','null',null,'0',null,'paid','fail','{"levels":[],"onTimeout":"FAIL","paths":{"approved":{"outcome":"settled by v2"},"rejected":{"outcome":"settled by v2"},"recorded":true}}',null,null,'0','2090-01-02 09:00:03.191949+00','2090-01-12 09:00:03.191949+00',null,null,'0',null,'signalled','2090-01-02 09:02:07.040361+00',null),
('01a2adc8-09fc-712e-9175-04d635fe5ee4','01a2adc8-09d5-74f9-a4fc-caf07dd65e09','default','review',null,'review','review','null',null,'0','{"users":["mia"],"groups":[]}',null,'branch','{"levels":[{"ask":{"users":["mia"],"groups":[]},"expiry":{"after":"PT1H"}}],"onTimeout":"BRANCH","paths":{"approved":{"outcome":"accepted"},"rejected":{"failure":{"code":"refused","message":"It was refused."}},"timedOut":{"node":"chase"},"returned":{"node":"review"},"recorded":true}}',null,null,'0','2090-01-02 09:00:03.835187+00','2090-01-02 10:00:03.835187+00',null,null,'0',null,'pending',null,null),
('01a2adc8-0a02-70ac-9a4f-5e1dcec29efc','01a2adc8-09ed-7310-a54d-4de64ff8e7f3','default','fermata.approval',null,'approval','Leave','null',null,'0','{"users":["mia"],"groups":[]}',null,'autoApprove','{"levels":[{"ask":{"users":["mia"],"groups":[]},"expiry":{"after":"PT1H"}}],"onTimeout":"AUTO_APPROVE","paths":{"approved":{"outcome":"approved"},"rejected":{"outcome":"rejected"},"recorded":false}}',null,null,'0','2090-01-02 09:00:03.84053+00','2090-01-02 10:00:03.84053+00',null,null,'0',null,'pending',null,null),
('01a2adc8-0a1e-74c9-82f1-2c6ee7e60ea6','01a2adc8-09e0-77c4-8091-2541c0ade022','default','review',null,'review','review','null',null,'0','{"users":["mia"],"groups":[]}',null,'branch','{"levels":[{"ask":{"users":["mia"],"groups":[]},"expiry":{"after":"PT1H"}}],"onTimeout":"BRANCH","paths":{"approved":{"outcome":"accepted"},"rejected":{"failure":{"code":"refused","message":"It was refused."}},"timedOut":{"node":"chase"},"returned":{"node":"review"},"recorded":true}}',null,null,'0','2090-01-02 09:00:03.867111+00','2090-01-02 10:00:03.867111+00',null,null,'0',null,'approved','2090-01-02 09:02:07.103848+00',null),
('01a2adc8-0a2a-75de-927c-05dff9f72dde','01a2adc8-0a1e-74c9-82f1-2c6ee7e60ea5','default','fermata.approval',null,'approval','Budget','null',null,'0','{"users":["mia"],"groups":[]}',null,'escalate','{"levels":[{"ask":{"users":["mia"],"groups":[]},"expiry":{"after":"PT1M"}},{"ask":{"users":["lea"],"groups":[]},"expiry":{"after":"PT1H"},"keepsPeople":true,"keepsVotes":true},{"ask":{"users":[],"groups":["finance"]},"expiry":{"after":"PT24H"},"quorum":{"kind":"ALL","people":0,"toleratesRejections":false}}],"onTimeout":"FAIL","paths":{"approved":{"outcome":"approved"},"rejected":{"outcome":"rejected"},"recorded":false}}','{"quorum":{"kind":"PEOPLE","people":1,"toleratesRejections":false},"roll":{"members":{"finance":["finn","mia"]},"overridesForbidden":false},"votes":[],"delegations":[],"returns":0,"correction":false}',null,'0','2090-01-02 09:00:03.880827+00','2090-01-02 09:01:03.880827+00',null,null,'0',null,'expired','2090-01-02 09:02:04.118878+00','01a2adc8-0b2d-748b-9ce2-898c1e0c78a1'),
('01a2adc8-0a61-7260-ab10-49ea9582f547','01a2adc8-0a5c-761a-b58e-a15201522afd','default','fermata.approval',null,'approval','Contract','null',null,'0','{"users":["lea"],"groups":[]}',null,'autoReject','{"levels":[{"ask":{"users":["lea"],"groups":[]},"expiry":{"days":3,"calendar":{"zone":"Europe/Berlin","week":"12345","opens":"09:00:00","closes":"17:00:00","holidays":[43832]}},"remindAfter":{"after":"PT1M"},"remindEvery":{"after":"PT12H","calendar":{"zone":"Europe/Berlin","week":"12345","opens":"09:00:00","closes":"17:00:00","holidays":[43832]}}}],"onTimeout":"AUTO_REJECT","paths":{"approved":{"outcome":"approved"},"rejected":{"outcome":"rejected"},"recorded":false}}','{"quorum":{"kind":"PEOPLE","people":1,"toleratesRejections":false},"roll":{"overridesForbidden":false},"votes":[],"delegations":[],"reminder":{"at":"2090-01-04T13:01:03.935204Z","number":2},"returns":0,"correction":false}',null,'0','2090-01-02 09:00:03.935204+00','2090-01-06 09:00:03.935204+00','2090-01-04 13:01:03.935204+00',null,'0',null,'pending',null,null),
('01a2adc8-0b2d-748b-9ce2-898c1e0c78a1','01a2adc8-0a1e-74c9-82f1-2c6ee7e60ea5','default','fermata.approval',null,'approval','Budget','null',null,'1','{"users":["mia","lea"],"groups":[]}',null,'escalate','{"levels":[{"ask":{"users":["mia"],"groups":[]},"expiry":{"after":"PT1M"}},{"ask":{"users":["lea"],"groups":[]},"expiry":{"after":"PT1H"},"keepsPeople":true,"keepsVotes":true},{"ask":{"users":[],"groups":["finance"]},"expiry":{"after":"PT24H"},"quorum":{"kind":"ALL","people":0,"toleratesRejections":false}}],"onTimeout":"FAIL","paths":{"approved":{"outcome":"approved"},"rejected":{"outcome":"rejected"},"recorded":false}}','{"quorum":{"kind":"PEOPLE","people":1,"toleratesRejections":false},"roll":{"members":{"finance":["finn","mia"]},"overridesForbidden":false},"votes":[],"delegations":[],"returns":0,"correction":false}',null,'0','2090-01-02 09:02:04.118878+00','2090-01-02 10:02:04.118878+00',null,null,'0',null,'pending',null,null),
('01a2adc8-0cc0-77ec-9a9e-3014bf9b5107','01a2adc8-0cb8-77a0-9511-76b8a89f8edd','default','fermata.approval','ivy','approval','Purchase','{"amount":80.50}','{"amount":100}','0','{"users":["mia","finn","lea"],"groups":[]}',null,'fail','{"levels":[{"ask":{"users":["mia","finn","lea"],"groups":[]},"expiry":{"after":"PT24H"},"quorum":{"kind":"PEOPLE","people":3,"toleratesRejections":false}}],"onTimeout":"FAIL","paths":{"approved":{"outcome":"approved"},"rejected":{"outcome":"rejected"},"recorded":false},"declared":{"flags":["EXCLUDE_INITIATOR","FORBID_OVERRIDES","SIGN_IN","COMMENT_TO_REJECT"],"excluded":{"users":["eve"],"groups":["audit"]},"form":{"type":"object","properties":{"account":{"type":"string"}},"required":["account"]},"editable":["amount"],"payloadSchema":{"type":"object","properties":{"amount":{"type":"number"}}}}}','{"quorum":{"kind":"PEOPLE","people":3,"toleratesRejections":false},"roll":{"excludedUsers":["abe","eve","ivy"],"excludedGroups":["audit"],"overridesForbidden":true},"votes":[{"voter":{"id":"mia","groups":[]},"decision":{"actor":"mia","verdict":"APPROVED","cause":"PERSON","comment":null,"at":"2090-01-02T09:02:04.577818Z","answers":{"account":"4711"},"edits":{"amount":80.50}}},{"voter":{"id":"lea","groups":[]},"decision":{"actor":"dan","verdict":"APPROVED","cause":"PERSON","comment":"For Lea.","at":"2090-01-02T09:02:04.615681Z","onBehalfOf":"lea","answers":{"account":"4711"}}}],"delegations":[],"returns":0,"correction":false}','["x:abe","x:eve","x:ivy","xg:audit","s:mia","s:mia","s:lea","s:dan","no-overrides"]','0','2090-01-02 09:02:04.54247+00','2090-01-03 09:02:04.54247+00',null,null,'0',null,'pending',null,null),
('01a2adc8-0d1a-7657-9426-8d91de3b580a','01a2adc8-0d16-7537-b6b5-3daf171ba099','default','fermata.approval','ivy','approval','Lease','{"amount":100}',null,'0','{"users":[],"groups":["finance","legal"]}',null,'fail','{"levels":[{"ask":{"users":[],"groups":["finance","legal"]},"expiry":{"after":"PT24H"},"quorum":{"kind":"ONE_FROM_EACH_GROUP","people":0,"toleratesRejections":true}}],"onTimeout":"FAIL","paths":{"approved":{"outcome":"approved"},"rejected":{"outcome":"rejected"},"recorded":false}}','{"quorum":{"kind":"ONE_FROM_EACH_GROUP","people":0,"toleratesRejections":true},"roll":{"members":{"finance":["finn","mia"],"legal":["lea"]},"overridesForbidden":false},"votes":[],"delegations":[{"voter":{"id":"lea","groups":["legal"]},"delegate":{"id":"ada","groups":[]}}],"claim":{"holder":"mia","voter":"mia","until":"2090-01-02T10:02:04.665622Z"},"returns":0,"correction":false}','["away:lea"]','2','2090-01-02 09:02:04.631989+00','2090-01-03 09:02:04.631989+00','2090-01-02 10:02:04.665622+00',null,'0',null,'pending',null,null),
('01a2adc8-0d48-75f5-a736-86adba6d966c','01a2adc8-0d47-71ea-8789-d9be90190ef6','default','fermata.approval','ivy','approval','Travel','{"amount":100}',null,'0','{"users":["mia"],"groups":[]}',null,'fail','{"levels":[{"ask":{"users":["mia"],"groups":[]},"expiry":{"after":"PT24H"}}],"onTimeout":"FAIL","paths":{"approved":{"outcome":"approved"},"rejected":{"outcome":"rejected"},"recorded":false},"correction":{"after":"PT24H"}}',null,null,'0','2090-01-02 09:02:04.679309+00','2090-01-03 09:02:04.679309+00',null,null,'0',null,'returned','2090-01-02 09:02:04.689044+00','01a2adc8-0d56-71a8-a30c-c834fe34a954'),
('01a2adc8-0d56-71a8-a30c-c834fe34a954','01a2adc8-0d47-71ea-8789-d9be90190ef6','default','fermata.approval','ivy','approval','Travel','{"amount":100}',null,'0','{"users":["ivy"],"groups":[]}',null,'fail','{"levels":[{"ask":{"users":["mia"],"groups":[]},"expiry":{"after":"PT24H"}}],"onTimeout":"FAIL","paths":{"approved":{"outcome":"approved"},"rejected":{"outcome":"rejected"},"recorded":false},"correction":{"after":"PT24H"}}','{"quorum":{"kind":"PEOPLE","people":1,"toleratesRejections":false},"roll":{"overridesForbidden":false},"votes":[],"delegations":[],"returns":0,"correction":true}','["in-person"]','0','2090-01-02 09:02:04.689044+00','2090-01-03 09:02:04.689044+00',null,null,'0',null,'pending',null,null),
('01a2adc8-0d61-7105-ad46-db773748e21d','01a2adc8-0d5e-73fd-b7ab-9a735b99e28b','default','fermata.approval','ivy','approval','Gift','{"amount":100}',null,'0','{"users":[],"groups":["finance"]}',null,'fail','{"levels":[{"ask":{"users":[],"groups":["finance","legal"]},"expiry":{"after":"PT24H"}}],"onTimeout":"FAIL","paths":{"approved":{"outcome":"approved"},"rejected":{"outcome":"rejected"},"recorded":false}}','{"quorum":{"kind":"PEOPLE","people":1,"toleratesRejections":false},"roll":{"removed":["finn"],"removedGroups":["legal"],"overridesForbidden":false},"votes":[],"delegations":[],"returns":0,"correction":false}','["s:finn"]','2','2090-01-02 09:02:04.703374+00','2090-01-03 09:02:04.703374+00',null,null,'0',null,'rejected','2090-01-02 09:02:04.742262+00',null),
('01a2adc8-129a-718e-b7d0-f9a7f42e0788','01a2adc8-1298-7517-81a8-22570e2a0397','default','fermata.approval',null,'approval','Mailed','null',null,'0','{"users":["finn"],"groups":[]}',null,'fail','{"levels":[{"ask":{"users":["finn"],"groups":[]},"expiry":{"after":"PT24H"}}],"onTimeout":"FAIL","paths":{"approved":{"outcome":"approved"},"rejected":{"outcome":"rejected"},"recorded":false}}',null,null,'0','2090-01-02 09:02:06.040727+00','2090-01-03 09:02:06.040727+00',null,null,'0',null,'pending',null,null),
('01a2adc8-147e-73af-a076-4f3239b8d450','01a2adc8-147c-7274-a4c4-fe1d5786b824','default','fermata.approval',null,'approval','Unmailed','{"amount":2}','{"amount":1}','0','{"users":["mia","finn","lea"],"groups":[]}',null,'fail','{"levels":[{"ask":{"users":["mia","finn"],"groups":[]},"expiry":{"after":"PT24H"},"quorum":{"kind":"ALL","people":0,"toleratesRejections":false}}],"onTimeout":"FAIL","paths":{"approved":{"outcome":"approved"},"rejected":{"outcome":"rejected"},"recorded":false},"declared":{"form":null,"editable":["amount"],"payloadSchema":null}}','{"quorum":{"kind":"ALL","people":0,"toleratesRejections":false},"roll":{"overridesForbidden":false},"votes":[{"voter":{"id":"finn","groups":[]},"decision":{"actor":"finn","verdict":"APPROVED","cause":"PERSON","comment":"Now two.","at":"2090-01-02T09:02:06.569151Z","edits":{"amount":2}}}],"delegations":[{"voter":{"id":"lea","groups":[]},"delegate":{"id":"ivy","groups":[]}}],"returns":0,"correction":false}','["s:finn","s:finn","away:lea"]','2','2090-01-02 09:02:06.525194+00','2090-01-03 09:02:06.525194+00',null,null,'0',null,'pending',null,null),
('01a2adc8-150b-70eb-8e37-4c6240b793a2','01a2adc8-1509-7006-bc90-ce9005cb7541','default','fermata.approval','ivy','approval','Withdrawn','null',null,'0','{"users":["mia"],"groups":[]}',null,'fail','{"levels":[{"ask":{"users":["mia"],"groups":[]},"expiry":{"after":"PT24H"}}],"onTimeout":"FAIL","paths":{"approved":{"outcome":"approved"},"rejected":{"outcome":"rejected"},"recorded":false}}',null,null,'0','2090-01-02 09:02:06.665816+00','2090-01-03 09:02:06.665816+00',null,null,'0',null,'cancelled','2090-01-02 09:02:06.677803+00',null);
insert into tracked_key (tenant, source, key, owner_id) overriding system value values
('default','memory:in','fine','01a2adc8-0da3-7331-95a8-c26b91e70f4b'),
('default','memory:in','bad for now','01a2adc8-0e12-75c0-868c-beaaf5a28f5c'),
('default','memory:in','later','01a2adc8-0e12-75c0-868c-beaaf5a28f5b');
insert into tracked_message (id, tenant, source, message_id, message_group, arrival, body, attributes, received_at, retention, status, due_at, token, attempts, error, held_by, execution_id, ended_at, purge_at) overriding system value values
('01a2adc8-0da3-7331-95a8-c26b91e70f4b','default','memory:in','done',null,'1','\x66696e65','{}','2090-01-02 09:02:04.797784+00','120:00:00','done',null,null,'1',null,null,null,'2090-01-02 09:02:04.831624+00','2090-01-07 09:02:04.831626+00'),
('01a2adc8-0dff-75da-baa1-0200dc250d65','default','to memory:out','01a2adc8-0d99-757c-b327-49f1e376dfdb:2:message',null,'2','\x72656675736564','{"group":"reports","deduplicationId":"r-1"}','2090-01-02 09:02:04.863152+00','24:00:00','parked',null,null,'1','It is too large.',null,null,null,null),
('01a2adc8-0e12-75c0-868c-beaaf5a28f59','default','memory:in','duplicate',null,'3','\x66696e65','{}','2090-01-02 09:02:04.90059+00','120:00:00','duplicate',null,null,'1',null,null,null,'2090-01-02 09:02:04.921012+00','2090-01-07 09:02:04.921015+00'),
('01a2adc8-0e12-75c0-868c-beaaf5a28f5a','default','memory:in','discarded',null,'4','\x62616420666f7220676f6f64','{}','2090-01-02 09:02:04.90059+00','120:00:00','discarded',null,null,'1','It makes no sense.',null,null,'2090-01-02 09:02:04.949557+00','2090-01-07 09:02:04.94956+00'),
('01a2adc8-0e12-75c0-868c-beaaf5a28f5b','default','memory:in','pending',null,'5','\x6c61746572','{"colour":"red"}','2090-01-02 09:02:04.90059+00','120:00:00','pending','2090-01-02 10:08:36.467688+00',null,'1','java.io.IOException: The ledger is away.',null,null,null,null),
('01a2adc8-0e12-75c0-868c-beaaf5a28f5c','default','memory:in','parked','ordered','6','\x62616420666f72206e6f77','{}','2090-01-02 09:02:04.90059+00','120:00:00','parked',null,null,'1','It makes no sense.',null,null,null,null),
('01a2adc8-0e12-75c0-868c-beaaf5a28f5d','default','memory:in','held','ordered','7','\x626568696e64','{}','2090-01-02 09:02:04.90059+00','120:00:00','held',null,null,'0',null,'01a2adc8-0e12-75c0-868c-beaaf5a28f5c',null,null,null);
insert into version_holder (holder_id, workflow, version, expires_at) overriding system value values
('01a2adc8-0163-779f-b7a2-c120b88bfd63','invoice','1','2090-01-02 09:02:12.535908+00'),
('01a2adc8-0163-779f-b7a2-c120b88bfd63','invoice','2','2090-01-02 09:02:12.535908+00'),
('01a2adc8-0163-779f-b7a2-c120b88bfd63','kit','1','2090-01-02 09:02:12.535908+00'),
('01a2adc8-0163-779f-b7a2-c120b88bfd63','order','1','2090-01-02 09:02:12.535908+00'),
('01a2adc8-0163-779f-b7a2-c120b88bfd63','part','1','2090-01-02 09:02:12.535908+00'),
('01a2adc8-0163-779f-b7a2-c120b88bfd63','repair','1','2090-01-02 09:02:12.535908+00'),
('01a2adc8-0163-779f-b7a2-c120b88bfd63','report','1','2090-01-02 09:02:12.535908+00'),
('01a2adc8-0163-779f-b7a2-c120b88bfd63','review','1','2090-01-02 09:02:12.535908+00'),
('01a2adc8-0163-779f-b7a2-c120b88bfd63','series','1','2090-01-02 09:02:12.535908+00'),
('01a2adc8-0163-779f-b7a2-c120b88bfd63','tick','1','2090-01-02 09:02:12.535908+00'),
('01a2adc8-0163-779f-b7a2-c120b88bfd63','trip','1','2090-01-02 09:02:12.535908+00');
insert into work (execution_id, workflow, version, due_at, token, attempts) overriding system value values
('01a2adc8-0444-7670-a9c3-256dd226ad0f','order','1','2090-01-02 09:56:15.585662+00',null,'1'),
('01a2adc8-06f8-77d6-b603-6c012364be82','invoice','1','2090-01-02 10:00:03.080751+00',null,'0'),
('01a2adc8-0715-76b4-9427-4c7c36a3dca8','invoice','2','2090-01-02 09:02:07.040361+00',null,'0'),
('01a2adc8-0840-7582-b37f-7b7fe66aa5ef','trip','1','2090-01-02 10:00:03.496696+00',null,'0'),
('01a2adc8-0855-74e5-b94d-9d99e3859bb2','part','1','2090-01-02 10:00:03.572101+00',null,'0'),
('01a2adc8-091d-7603-a754-773a364f6dc6','part','1','2090-01-02 10:00:03.639007+00',null,'0'),
('01a2adc8-0925-7635-a716-c6ce6b2a1101','part','1','2090-01-02 10:00:03.662429+00',null,'0'),
('01a2adc8-0926-751e-9234-304567494512','part','1','2090-01-02 10:00:03.67768+00',null,'0'),
('01a2adc8-09e0-77c4-8091-2541c0ade022','review','1','2090-01-02 09:02:07.103848+00',null,'0'),
('01a2adc8-0ed4-70e3-a728-9844d16edea8','tick','1','2090-01-02 10:02:05.086081+00',null,'0'),
('01a2adc8-162f-7516-b86d-e68b9c84038b','order','1','2090-01-02 09:02:10.971612+00','01a2adc8-163b-73aa-95e5-4904c2ecc77b','1'),
('01a2adc8-1640-7534-984e-8d149bb26bae','order','1','2090-01-02 09:02:06.975411+00',null,'0');
insert into workflow_version (workflow, version, fingerprint, shape) overriding system value values
('invoice','1','b4b8bf8fe2a819ee9925526423f7ca36a705eba9077412a96ee3ea0cf0056c27','{"start":"send","nodes":[{"name":"send","kind":"step","subject":"undo","exits":{"next":{"node":"early"}}},{"name":"early","kind":"condition","subject":"","exits":{"no":{"node":"payment"},"yes":{"node":"grace"}}},{"name":"grace","kind":"sleep","subject":"","exits":{"next":{"node":"payment"}}},{"name":"payment","kind":"signal","subject":"paid","exits":{"next":{"outcome":"settled by v1"}}}]}'),
('invoice','2','f0c49ad6ee0e87c0a57ded312d8e1e54533f60e4324b7b09e137c5fa772f7233','{"start":"issue","nodes":[{"name":"issue","kind":"step","subject":"undo","exits":{"next":{"node":"early"}}},{"name":"early","kind":"condition","subject":"","exits":{"no":{"node":"payment"},"yes":{"node":"grace"}}},{"name":"grace","kind":"sleep","subject":"","exits":{"next":{"node":"payment"}}},{"name":"payment","kind":"signal","subject":"paid","exits":{"next":{"outcome":"settled by v2"}}}]}'),
('kit','1','b271cc08800915ab05f45af672cb6468eb2b984f01512b9d75dfdfcb14dab5bb','{"start":"parts","nodes":[{"name":"parts","kind":"forEach","subject":"part","exits":{"next":{"outcome":"packed"}}}]}'),
('order','1','d8a5a21d5b4a5fa2587fa6129ba9942142a6b30bd819871c3e6fa68ab42551df','{"start":"book","nodes":[{"name":"book","kind":"step","subject":"undo","exits":{"next":{"node":"charge"}}},{"name":"charge","kind":"step","subject":"undo","exits":{"next":{"node":"lost"}}},{"name":"lost","kind":"condition","subject":"","exits":{"no":{"outcome":"shipped"},"yes":{"failure":{"code":"lost","message":"It was lost."}}}}]}'),
('part','1','fc925c18189ce970522743eba1af40380b86539c5370b1a7bbb6069d2f27becb','{"start":"slow","nodes":[{"name":"slow","kind":"condition","subject":"","exits":{"no":{"node":"make"},"yes":{"node":"cure"}}},{"name":"cure","kind":"sleep","subject":"","exits":{"next":{"node":"make"}}},{"name":"make","kind":"step","subject":"","exits":{"next":{"outcome":"made"}}}]}'),
('repair','1','557e7d9879bd6b698e86118837fd5d9375d1d279df1b82b08fde3e85e8891abd','{"start":"spare","nodes":[{"name":"spare","kind":"subWorkflow","subject":"part","exits":{"next":{"outcome":"repaired"}}}]}'),
('report','1','34c2d472c34bdf1bf12d98f617f2dfd879a631a412da99f71c62f1526acc6f34','{"start":"tell","nodes":[{"name":"tell","kind":"send","subject":"","exits":{"next":{"outcome":"told"}}}]}'),
('review','1','9efb4e0f44902f73f6b172260b576bf9a3bd47395fb9e75656ba82b279e06b6c','{"start":"review","nodes":[{"name":"review","kind":"approval","subject":"","exits":{"approved":{"outcome":"accepted"},"rejected":{"failure":{"code":"refused","message":"It was refused."}},"returned":{"node":"review"},"timedOut":{"node":"chase"}}},{"name":"chase","kind":"step","subject":"","exits":{"next":{"outcome":"ignored"}}}]}'),
('series','1','bb982dfdec064b9679e4fff890bd70363b374c54d70d07fa4196e15662bd8ff3','{"start":"parts","nodes":[{"name":"parts","kind":"batch","subject":"part","exits":{"next":{"outcome":"delivered"}}}]}'),
('tick','1','5d39b5feb3d7de35150a8fe00e997b5f87d80639dc65bf6023d2a05d933b56a4','{"start":"slow","nodes":[{"name":"slow","kind":"condition","subject":"","exits":{"no":{"outcome":"ticked"},"yes":{"node":"rest"}}},{"name":"rest","kind":"sleep","subject":"","exits":{"next":{"outcome":"ticked"}}}]}'),
('trip','1','20bf99db0f0eefdfd2ee9297ad364887cffebd9e8e9c1cf81278252bd82a665b','{"start":"book","nodes":[{"name":"book","kind":"parallel","subject":"hotel, visa","exits":{"branch hotel":{"node":"reserve"},"branch visa":{"node":"apply"},"next":{"failure":{"code":"calledOff","message":"The trip is off."}}}},{"name":"reserve","kind":"step","subject":"undo","exits":{"next":{"outcome":"(joined)"}}},{"name":"apply","kind":"sleep","subject":"","exits":{"next":{"outcome":"(joined)"}}}]}');
select setval('tracked_message_arrival_seq', 7);
