"""The profile method of Zečević and Utvić (2012)."""
