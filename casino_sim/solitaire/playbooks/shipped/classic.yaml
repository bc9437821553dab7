# For classic rules, at $50 a deck, $5 a card and a $500 jackpot. A playbook of 12 lines gets back
# $88.23 ± 0.43 from a $50 deck. That beats the house. It was made by:
# casino-sim playbook --rules classic --lines 16 --budget 18000000 --seed 1
playbook:
  # Move any card to its foundation if no card will need to lie on it and all the cards that fit on it are face up in the piles or on the foundations.
  - {play: any, to: foundation, when: [safe, followers_out]}
  # Move the reserve's card to the tableau.
  - {play: reserve, to: tableau}
  # Move the reserve's card to its foundation.
  - {play: reserve, to: foundation}
  # Move a whole pile within the tableau, unless the stock is empty.
  - {play: pile, to: tableau, unless: [stock_empty]}
  # Move the waste card to the tableau if it could go to its foundation.
  - {play: waste, to: tableau, when: [can_go_up]}
  # Move the waste card to the tableau if a card that tops the reserve or leads a pile fits on it.
  - {play: waste, to: tableau, when: [holds_a_waiting_card]}
  # Move any card to the tableau if it fits on a pile and the card under it could then go to its foundation.
  - {play: any, to: tableau, when: [fits_a_pile, frees_a_card]}
  # Move the waste card to the tableau if it fits on a pile and a card that tops the reserve or leads a pile would fit on it with one card between, unless all the cards that fit on it are face up in the piles or on the foundations.
  - {play: waste, to: tableau, when: [fits_a_pile, bridges_to_a_waiting_card], unless: [followers_out]}
  # Move the waste card to its foundation.
  - {play: waste, to: foundation}
  # Move a pile's top card to its foundation if it could go to its foundation and the next card of its suit is free to play.
  - {play: pile, to: foundation, when: [can_go_up, next_showing]}
  # Move any card to the tableau if the waste has been turned over since a card last moved and it fits on a pile and the next card of its suit is free to play.
  - {play: any, to: tableau, when: [stalled, fits_a_pile, next_showing]}
  # Move any card anywhere (foundation first) if the waste has been turned over since a card last moved.
  - {play: any, to: anywhere, when: [stalled]}
