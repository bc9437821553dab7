# The built-in `tips` at Klondike: turn up cards first, and empty a pile only for a king.
playbook:
  - {play: any, to: foundation, when: [safe]}
  - {play: pile, to: anywhere, when: [turns_up_a_card], first: deepest}
  - {play: any, to: foundation}
  - {play: part, to: tableau}
  - {play: waste, to: tableau}
  - {play: pile, to: tableau, when: [space_wanted]}
