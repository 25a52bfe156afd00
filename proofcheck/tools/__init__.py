"""Deciders for what a user types: functions, partitions, inequalities and shapes."""
