# The built-in `greedy`: it makes every move that it can, foundations first.
playbook:
  - {play: any, to: foundation}
  - {play: any, to: tableau}
