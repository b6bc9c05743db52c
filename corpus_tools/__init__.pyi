from .build.building import build as build
from .bylines.classification import classify_byline as classify_byline
from .dates import parse_date as parse_date
from .fetch.fetching import fetch as fetch
from .study.exporting import export as export
from .study.selection import select as select
from .study.splitting import split as split
from .study.statistics import stats as stats
