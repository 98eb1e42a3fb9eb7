"""Weighs the features."""
