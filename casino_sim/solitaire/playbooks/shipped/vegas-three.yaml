# For vegas-three rules, at $52 a deck and $5 a card. A playbook of 13 lines gets back $51.13 ±
# 0.21 from a $52 deck. That does not beat the house. It was made by:
# casino-sim playbook --rules vegas-three --lines 16 --budget 20000000 --seed 1
playbook:
  # Move any card to its foundation if no card will need to lie on it.
  - {play: any, to: foundation, when: [safe]}
  # Move the waste card to the tableau if a card that covers face-down ones fits on it.
  - {play: waste, to: tableau, when: [holds_a_waiting_card]}
  # Move a pile's top card to its foundation if its twin in rank and colour is the waste card or a card that covers face-down ones.
  - {play: pile, to: foundation, when: [twin_waiting]}
  # Move a card of the piles anywhere (foundation first) if that turns up a card. Start with the pile that has most cards face down.
  - {play: pile, to: anywhere, when: [turns_up_a_card], first: deepest}
  # Move part of a pile to uncover a card for the foundations.
  - {play: part, to: tableau}
  # Move a pile's top card to its foundation if the card under it could then go to its foundation.
  - {play: pile, to: foundation, when: [frees_a_card]}
  # Move the waste card to the tableau.
  - {play: waste, to: tableau}
  # Move a whole pile within the tableau if a king is on the waste or covers face-down cards.
  - {play: pile, to: tableau, when: [space_wanted]}
  # Move the waste card to its foundation.
  - {play: waste, to: foundation}
  # Move a pile's top card to its foundation if all the cards that fit on it are face up in the piles or on the foundations.
  - {play: pile, to: foundation, when: [followers_out]}
  # Move a pile's top card to its foundation if you would otherwise have to stop.
  - {play: pile, to: foundation, when: [last_chance]}
  # Move a pile's top card to its foundation if the next card of its suit is free to play, unless its twin in rank and colour is on the foundations.
  - {play: pile, to: foundation, when: [next_showing], unless: [twin_placed]}
  # Move any card to its foundation if a king is on the waste or covers face-down cards, unless it fits on a pile or its twin in rank and colour is on the foundations.
  - {play: any, to: foundation, when: [space_wanted], unless: [fits_a_pile, twin_placed]}
