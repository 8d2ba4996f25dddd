"""`typegloss benchmark`: the product through its real interfaces, beside its peers."""
