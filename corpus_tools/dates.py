"""The reader of dates, which is one of this package's public names."""

from srstylo.text.dates import parse_date as parse_date
