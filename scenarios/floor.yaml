# One floor with three games, open round the clock. Each type of gambler plays one game, and all
# share the queue, the croupiers and the bankroll. The high roller goes to the head of the queue.
# No such house is on record: all but the rules is an ASSUMPTION. 1890s.yaml explains the keys.

name: A floor with three games
seed: 1894
nights: 14
replications: 80

rules: classic                # the game `main`
payouts: {deck_price: 50, per_card: 5, jackpot: 500}

games:
  vegas:
    rules: vegas
    payouts: {deck_price: 52, per_card: 5, jackpot: 0, jackpot_adds_to_cards: true}
  high-limit:                 # with no rules of its own, it has those above
    payouts: {deck_price: 500, per_card: 55, jackpot: 5000}

house:
  bankroll: 10000
  withdraw_every_nights: 7
  opens: "06:00"              # the books turn over at six, but nobody has to leave
  closes: "06:00"
  overhead_per_night: 600
  max_queue: 10

staff:
  wage_per_hour: 1.25
  shifts:
    - {croupiers: 2}
    - {from: "18:00", to: "02:00", croupiers: 3}

arrivals:
  per_hour: {"10:00": 2, "19:00": 6, "01:00": 1}   # the last rate runs on until 10:00

pace:
  shuffle_seconds: 45
  move_seconds: {distribution: lognormal, mean: 6, sd: 2}

gamblers:
  tourist:
    share: 58
    strategy: casual
    bankroll: {distribution: lognormal, mean: 300, sd: 200}
    patience_minutes: {distribution: exponential, mean: 30}
    quit: {max_decks: 12, max_minutes: 120, stop_loss: 250, win_goal: 400}
  klondiker:
    share: 39
    game: vegas
    strategy: greedy
    bankroll: 300
    patience_minutes: {distribution: exponential, mean: 30}
    quit: {max_decks: 6, stop_loss: 200}
  high roller:
    share: 3
    game: high-limit
    priority: 1
    strategy: {name: casual, attention: 0.5}
    bankroll: {distribution: empirical, values: [2000, 2000, 5000, 20000]}
    patience_minutes: {distribution: triangular, low: 2, mode: 5, high: 20}
    quit: {max_decks: 8}
