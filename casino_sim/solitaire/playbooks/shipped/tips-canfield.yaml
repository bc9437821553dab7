# The built-in `tips` at Canfield: open spaces early, keep the foundations level, and play the
# table before turning.
playbook:
  # Whatever opens the reserve or a space, and cards that will not be missed.
  - {play: reserve, to: foundation}
  - {play: any, to: foundation, when: [safe]}
  - {play: reserve, to: tableau}
  - {play: pile, to: tableau}
  - {play: pile, to: foundation, when: [empties_a_pile]}
  # Build a waste card if the tableau needs it.
  - {play: waste, to: tableau, when: [holds_a_waiting_card]}
  - {play: waste, to: tableau, when: [unlimited_passes, bridges_to_a_waiting_card], unless: [stalled]}
  # With passes to spare, hold back the piles' cards and other builds until play stalls.
  - {play: any, to: foundation, when: [stalled]}
  - {play: any, to: foundation, unless: [unlimited_passes]}
  - {play: waste, to: foundation}
  - {play: waste, to: tableau, when: [stalled]}
  - {play: waste, to: tableau, unless: [unlimited_passes]}
