"""The pages, and the requests that their forms make."""
