"""The course's figures. Each function draws one and returns nothing, so a cell shows it once."""
