"""srstylo in the browser: a thin front end over the library, like the command line."""
