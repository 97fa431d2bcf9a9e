select replace(title, ' is down', '') as product, count(*) as outages
from {{ source('vedette', 'alerts') }}
where watch = 'outages'
group by all
