"""What each study has to say, as a Document that the terminal, HTML and files all render."""
