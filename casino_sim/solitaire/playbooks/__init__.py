"""Playbooks: strategies that a person can write, read and follow.

A playbook is a list of lines, of which the first that allows a move is played. It is data, and one
kernel plays them all.
"""

from pathlib import Path

SHIPPED = Path(__file__).parent / "shipped"
