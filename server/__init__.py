"""The features on plain data, and the two fronts on them."""
