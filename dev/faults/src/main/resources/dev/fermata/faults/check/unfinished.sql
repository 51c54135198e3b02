select 'execution' as kind, concat_ws(' ', id, workflow, status, node, error_code) as item
from fermata.execution where ended_at is null
union all select 'work', execution_id::text from fermata.work
union all select 'suspension', id::text from fermata.suspension where status = 'pending'
union all select 'notice', target_id::text from fermata.notice
union all select 'event', concat_ws(' ', execution_id, seq, error) from fermata.outbox
union all select 'message', concat_ws(' ', message_id, status, error) from fermata.tracked_message
    where status <> 'done'
union all select 'slot', slot::text from fermata.schedule_run where status <> 'started'
