# For klondike rules, at $50 a deck, $5 a card and a $500 jackpot. A playbook of 11 lines gets
# back $117.01 ± 0.73 from a $50 deck. That beats the house. It was made by:
# casino-sim playbook --rules klondike --lines 16 --budget 12000000 --seed 1
playbook:
  # Move a pile's top card to its foundation if its twin in rank and colour is the waste card or a card that covers face-down ones.
  - {play: pile, to: foundation, when: [twin_waiting]}
  # Move a whole pile within the tableau if it could go to its foundation, unless all the cards that fit on it are face up in the piles or on the foundations.
  - {play: pile, to: tableau, when: [can_go_up], unless: [followers_out]}
  # Move any card to its foundation if no card will need to lie on it.
  - {play: any, to: foundation, when: [safe]}
  # Move a card of the piles anywhere (foundation first) if that turns up a card. Start with the pile that has most cards face down.
  - {play: pile, to: anywhere, when: [turns_up_a_card], first: deepest}
  # Move part of a pile to uncover a card for the foundations.
  - {play: part, to: tableau}
  # Move a pile's top card to its foundation if the card under it could then go to its foundation, unless its twin in rank and colour is on the foundations.
  - {play: pile, to: foundation, when: [frees_a_card], unless: [twin_placed]}
  # Move the waste card to the tableau.
  - {play: waste, to: tableau}
  # Move a whole pile within the tableau if a king is on the waste or covers face-down cards.
  - {play: pile, to: tableau, when: [space_wanted]}
  # Move the waste card to its foundation.
  - {play: waste, to: foundation}
  # Move a pile's top card to its foundation if all the cards that fit on it are face up in the piles or on the foundations, unless its twin in rank and colour is on the foundations.
  - {play: pile, to: foundation, when: [followers_out], unless: [twin_placed]}
  # Move a pile's top card to its foundation if you would otherwise have to stop.
  - {play: pile, to: foundation, when: [last_chance]}
