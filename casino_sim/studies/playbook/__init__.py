"""Searching for the best playbook of so many lines, and measuring what each line is worth."""
