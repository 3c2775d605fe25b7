"""What a scene hands to sheets, pages, charts and the terminal: rows with named fields."""
