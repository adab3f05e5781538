"""The art of the sorter sample and of its update."""
