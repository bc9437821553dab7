# A week with tables and breaks, staffed alike every night. Its report shows the hours that suffer:
#     casino-sim run scenarios/week.yaml
# This writes shifts that serve every hour well:
#     casino-sim roster scenarios/week.yaml --seated 90% --within 10
# 1890s.yaml explains the other keys.

name: A week at Saratoga
seed: 1894
nights: 28
replications: 100

rules: classic

payouts:
  deck_price: 50
  per_card: 5
  jackpot: 500

house:  # ASSUMPTION
  bankroll: 2000
  opens: "18:00"
  closes: "02:00"
  overhead_per_night: 200
  tables: 14                  # at most so many gamblers are seated at once
  max_queue: 10

staff:  # ASSUMPTION
  wage_per_hour: 1.25
  croupiers: 8
  # Paid, and staggered: these eight keep six tables open.
  breaks: {every_minutes: 60, minutes: 20}

arrivals:  # ASSUMPTION
  per_hour: {"18:00": 2, "20:00": 4, "00:00": 2}

calendar:  # ASSUMPTION
  friday: {arrivals: {scale: 1.5}}
  saturday:                   # the crowd comes straight from the races
    arrivals: {per_hour: {"18:00": 11, "20:00": 6, "00:00": 3}}
  sunday: closed

pace:  # ASSUMPTION
  shuffle_seconds: 45
  move_seconds: {distribution: lognormal, mean: 6, sd: 2}

gamblers:  # ASSUMPTION
  tourist:
    share: 90
    strategy: casual
    bankroll: {distribution: lognormal, mean: 300, sd: 200}
    patience_minutes: {distribution: exponential, mean: 30}
    quit: {max_decks: 12, max_minutes: 120, stop_loss: 250, win_goal: 400}
  regular:
    share: 10
    strategy: tips
    bankroll: 1000
    patience_minutes: {distribution: uniform, low: 20, high: 60}
    quit: {max_decks: 10, max_minutes: 120}
