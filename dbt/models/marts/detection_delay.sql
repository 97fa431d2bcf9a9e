with changes as (
    select
        {{ utc_day('versions.seen_at') }} as day,
        versions.source,
        -- A source's clock may be ahead.
        if(versions.changed_at is null, null, greatest(epoch(versions.seen_at - versions.changed_at), 0)) as delay,
        epoch(versions.seen_at - polls.previous_success_at) as poll_gap
    from {{ ref('stg_versions') }} as versions
    left join {{ ref('stg_polls') }} as polls using (poll_run_id)
    where versions.silent is null and versions.poll_run_id <> 0  -- 0 is an import
)

select
    day,
    source,
    count(*) as changes,
    count(delay) as dated_changes,
    median(delay) as median_delay_seconds,
    quantile_cont(delay, 0.95) as p95_delay_seconds,
    max(delay) as max_delay_seconds,
    median(poll_gap) as median_poll_gap_seconds
from changes
group by day, source
