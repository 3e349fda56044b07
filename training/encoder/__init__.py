"""The recipe for the built-in model: pool, teacher, student, export and calibration."""
