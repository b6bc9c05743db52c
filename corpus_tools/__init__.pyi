from .building import build as build
from .bylines import classify_byline as classify_byline
from .dates import parse_date as parse_date
from .exporting import export as export
from .fetching import fetch as fetch
from .selection import select as select
from .splitting import split as split
from .statistics import stats as stats
