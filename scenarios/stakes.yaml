# Three ways to bet on one game. All three types play the cards alike, bring the same money and stay
# for as many decks. They differ only in how they move up and down a ladder of stakes.
# No such house is on record: all but the rules is an ASSUMPTION. 1890s.yaml explains the keys.

name: Three betting systems
seed: 1894
nights: 30
replications: 60

rules: one-pass               # a careful player gets back about 90 cents on the dollar
payouts: {deck_price: 10, per_card: 1, jackpot: 100}

games:                        # each is the game above, with its price and payouts multiplied
  double: {stake: 2}
  fourfold: {stake: 4}
  eightfold: {stake: 8}

house:
  bankroll: 2000
  overhead_per_night: 200

staff: {croupiers: 10}
arrivals: {per_hour: 5}

gamblers:
  flat:
    strategy: greedy
    bankroll: 300
    quit: {max_decks: 20}
  martingale:                 # goes up a stake after each loss, to win it back
    games: [main, double, fourfold, eightfold]
    betting: martingale
    strategy: greedy
    bankroll: 300
    quit: {max_decks: 20}
  paroli:                     # goes up a stake after each gain, to let it ride
    games: [main, double, fourfold, eightfold]
    betting: paroli
    strategy: greedy
    bankroll: 300
    quit: {max_decks: 20}
