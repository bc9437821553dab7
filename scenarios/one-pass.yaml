# The house's answer to good players: cards are turned one at a time, once through the stock.
# Memory is then no help and hardly anyone wins, but inattentive players do better than before.
# The crowd is that of 1890s.yaml, which explains the keys, but has no elasticities: it comes
# whatever the rules. See the difference with
#     casino-sim compare scenarios/1890s.yaml scenarios/one-pass.yaml

name: Saratoga, with one pass
seed: 1894
nights: 30
replications: 100
todays_dollars_factor: 25.4

rules: one-pass  # the same as {preset: classic, draw: 1, passes: 1}

payouts:
  deck_price: 50
  per_card: 5
  jackpot: 500

house:  # ASSUMPTION
  bankroll: 2000
  opens: "20:00"
  closes: "04:00"
  overhead_per_night: 200
  max_queue: 10

staff:  # ASSUMPTION
  wage_per_hour: 1.25
  croupiers: 4

arrivals:  # ASSUMPTION
  per_hour: {"20:00": 3, "22:00": 10, "02:00": 2}

pace:  # ASSUMPTION
  shuffle_seconds: 45
  move_seconds: {distribution: lognormal, mean: 6, sd: 2}

gamblers:  # ASSUMPTION
  tourist:
    share: 89
    strategy: casual
    bankroll: {distribution: lognormal, mean: 300, sd: 200}
    patience_minutes: {distribution: exponential, mean: 30}
    quit: {max_decks: 12, max_minutes: 120, stop_loss: 250, win_goal: 400}
  regular:
    share: 9
    strategy: tips
    bankroll: 1000
    patience_minutes: {distribution: uniform, low: 20, high: 60}
    quit: {max_decks: 10, max_minutes: 120}
  sharp:
    share: 2
    strategy: {name: expert, effort: low}
    bankroll: 1000
    patience_minutes: 45
    quit: {max_decks: 6}
