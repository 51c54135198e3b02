with race as (
    -- A vote that was sent in the last quarter of a second before the deadline.
    select outcome, vote.status from vote join suspension on id = suspension_id
    where sent between expires_at - interval '250 milliseconds' and expires_at)
values
    ('Executions', (select count(*) from execution)),
    ('… of them children', (select count(*) from execution where parent_id is not null)),
    ('… from SQS', (select count(*) from message where queue = 'sqs')),
    ('… from Azure', (select count(*) from message where queue = 'azure')),
    ('… from schedules', (select count(*) from execution where workflow = 'tick')),
    ('Messages that came again after they were stored', (
        select count(distinct message_id) from receipt join tracked_message using (message_id)
        where at > received_at + interval '1 second')),
    ('Calls', (select count(*) from call)),
    ('… whose outcome the client never learnt', (select count(*) from call where outcome in ('unavailable', 'died'))),
    ('Events', (select count(*) from history)),
    ('… delivered more than once', (select count(*) from first_delivery where times > 1)),
    -- A plain step's result is always reported. This one came after a takeover, its instance lived on, and it was not kept.
    ('Fenced writes', (
        select count(*) from run as stale join result using (run)
        join kept_run as kept using (execution_id, step)
        left join death on death.process = stale.process
        where step = 'work' and kept.attempt > stale.attempt and returned > kept.began
          and coalesce(death.at, 'infinity') > returned + interval '3 seconds')),
    ('Lost commit replies', (select count(*) from wire where what = 'commit reply lost')),
    ('Races won by a decision', (select count(*) from race where outcome = 'accepted' and status <> 'pending')),
    ('Races won by an expiry', (select count(*) from race where outcome = 'too_late')),
    ('Votes that lost to a cancellation', (select count(*) from vote
        where (outcome, status) = ('already_closed', 'cancelled'))),
    ('Seconds from the last client until all had finished', (select ceil(extract(epoch from at - load_stopped))::bigint
        from finish))
