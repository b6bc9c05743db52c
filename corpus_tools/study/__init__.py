"""From a corpus to a study: statistics, selection, splits and exports."""
