with polls as (
    select
        polls.* exclude (alarm),
        coalesce(alarms.message, polls.alarm) as alarm,
        exported_at,
        exported_at - interval 1 hour as long_ago,
        case
            when polls.status = 'stopped' then 'stopped'
            when polls.attempts > 0 and coalesce(polls.last_success_at < long_ago, true) then 'failing'
            when polls.due_at < long_ago then 'overdue'
            when polls.empty_since is not null then 'empty'
            when coalesce(alarms.message, polls.alarm) is not null then 'alarm'
        end as problem
    from {{ source('raw', 'polls') }} as polls
    cross join {{ source('raw', 'export') }}
    left join {{ source('raw', 'alarms') }} as alarms on polls.id = alarms.poll_id and alarms.ends_at > exported_at
    where polls.status in ('active', 'stopped')
)

select
    sources.name as source,
    sources.type,
    count(polls.id) as targets,
    count(*) filter (polls.attempts > 0) as failing_targets,
    count(polls.problem) as stale_targets,
    coalesce(
        mode(polls.problem),
        if(epoch(max(exported_at) - max(polls.last_change_at)) > sources.expected_seconds, 'unchanged', null)
    ) as stale_because,
    stale_because is not null as is_stale,
    max(polls.last_success_at) as last_success_at,
    max(polls.last_change_at) as last_change_at,
    arg_max(coalesce(polls.last_error, polls.alarm), polls.attempts) as last_error,
    cast(coalesce(sum(polls.missed_events), 0) as bigint) as missed_events
from {{ source('raw', 'sources') }} as sources
left join polls on sources.name = polls.source
group by sources.name, sources.type, sources.expected_seconds
