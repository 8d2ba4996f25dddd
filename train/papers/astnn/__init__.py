"""ASTNN (Zhang et al., ICSE 2019): a program as a sequence of small statement trees."""
