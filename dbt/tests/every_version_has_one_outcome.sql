select *
from {{ ref('backfill_comparison') }}
where versions != newly_matched + no_longer_matched + still_matched + still_unmatched + unsure + unjudged
