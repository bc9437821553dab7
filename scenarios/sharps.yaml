# Word has got round: one arrival in eight is a sharp, and they stay longer. The house breaks.
# All else is as in 1890s.yaml, which explains the keys. To find how many the house can bear:
#     casino-sim sweep scenarios/sharps.yaml --vary gamblers.sharp.share=0..12:3

name: Saratoga, found out by the sharps
seed: 1894
nights: 30
replications: 40  # fewer, since a sharp's game costs 200 times a tourist's to simulate
todays_dollars_factor: 25.4

rules: classic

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
    elasticity: 1.3
    jackpot_appeal: 10
  regular:
    share: 9
    strategy: tips
    bankroll: 1000
    patience_minutes: {distribution: uniform, low: 20, high: 60}
    quit: {max_decks: 10, max_minutes: 120}
    elasticity: 1.3
    jackpot_appeal: 2
  sharp:
    share: 14  # of 112 in all
    strategy: {name: expert, effort: low}
    bankroll: 1000
    patience_minutes: 45
    quit: {max_decks: 10}
    elasticity: 2
