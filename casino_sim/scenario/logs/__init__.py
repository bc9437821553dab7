"""What door logs and ledgers have in common: a table as people save it, with dates and times."""
