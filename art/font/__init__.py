"""Myriorama Rounded, the samples' display font."""
