"""The newspaper jobs in the browser. They join the page as any plug-in would."""
