select
    evaluations.id as evaluation_id,
    evaluations.watch,
    watches.owner,
    nullif(evaluations.backfill_id, 0) as backfill_id,
    evaluations.object_id,
    evaluations.version,
    evaluations.change,
    evaluations.created_at,
    {{ utc_day('evaluations.created_at') }} as day,
    evaluations.decided_at,
    evaluations.status,
    evaluations.condition_version,
    evaluations.urgency,
    evaluations.reason,
    evaluations.confidence,
    evaluations.evidence,
    cast(evaluations.extracted as json) as extracted,
    cast(evaluations.call_ids ->> 0 as bigint) as first_call_id,
    evaluations.gate_chance,
    evaluations.status in ('matched', 'repeated') as is_match,
    -- A watch without a condition reaches its matches in the rules stage.
    evaluations.stage in ('gate', 'judgments', 'backfills') or is_match as passed_rules,
    evaluations.status = 'unmatched' or is_match as is_judged,
    evaluations.stage = 'gate' as is_skipped_by_gate,
    evaluations.status in ('pending', 'held', 'failed', 'refused') as is_undecided,
    evaluations.status = 'pending' and evaluations.due_at is not null as is_queued
from {{ source('raw', 'evaluations') }} as evaluations
left join {{ source('raw', 'watches') }} as watches on evaluations.watch = watches.name
