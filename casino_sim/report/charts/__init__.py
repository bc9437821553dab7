"""Charts. Each function draws one, on the axes that it is given."""
