"""One module for each comment convention."""
