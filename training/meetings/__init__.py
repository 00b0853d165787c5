"""Trains the reading of meetings."""
