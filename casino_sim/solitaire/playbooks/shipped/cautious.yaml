# Where a search starts with cards face down. It is the traditional advice, but keeps the piles'
# cards off the foundations until there is a reason. No one edit leads here from that advice.
playbook:
  - {play: any, to: foundation, when: [safe]}
  - {play: pile, to: anywhere, when: [turns_up_a_card], first: deepest}
  - {play: part, to: tableau}
  - {play: waste, to: tableau}
  - {play: waste, to: foundation}
  - {play: pile, to: tableau, when: [space_wanted]}
  - {play: pile, to: foundation, when: [twin_waiting]}
  - {play: pile, to: foundation, when: [next_showing]}
  - {play: pile, to: foundation, when: [stock_empty]}
