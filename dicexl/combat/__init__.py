"""What an attack does to a target. Hazards, sieges, functions and cards all use this one model."""
