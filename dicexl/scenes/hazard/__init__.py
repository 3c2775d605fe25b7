"""Hazard schedules: a party that crosses dangerous ground by one route or another."""
