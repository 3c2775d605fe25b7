"""Things made from dice: ability scores, and entries of random tables."""
