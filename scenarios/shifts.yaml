# Staffing that follows the rush: the 32 croupier-hours of 1890s.yaml, moved to where the queue is.
# All else is as in that file, which explains the keys. See the difference with
#     casino-sim compare scenarios/1890s.yaml scenarios/shifts.yaml

name: Saratoga, with shifts
seed: 1894
nights: 30
replications: 100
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
  # Shifts may overlap, and must lie within opening hours. A croupier whose shift ends finishes
  # the deck on paid overtime, and the gambler goes to the head of the queue.
  shifts:
    - {from: "20:00", to: "04:00", croupiers: 2}
    - {from: "22:00", to: "03:00", croupiers: 2}
    - {from: "23:00", to: "02:00", croupiers: 2}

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
    share: 2
    strategy: {name: expert, effort: low}
    bankroll: 1000
    patience_minutes: 45
    quit: {max_decks: 6}
    elasticity: 2
