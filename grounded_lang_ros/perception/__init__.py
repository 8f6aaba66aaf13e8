"""Frame to table, masks and tracks."""
