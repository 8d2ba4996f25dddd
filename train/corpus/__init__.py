"""The packages that the writers learn from."""
