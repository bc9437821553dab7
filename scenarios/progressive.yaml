# A richer paytable for the parlour of 1890s.yaml, which explains the basic keys: tiers, bonuses,
# and a jackpot that grows until somebody wins it. See whether it pays with
#     casino-sim compare scenarios/1890s.yaml scenarios/progressive.yaml
name: Saratoga, with a progressive jackpot
seed: 1894
nights: 30
replications: 100
todays_dollars_factor: 25.4
rules: classic

payouts:
  deck_price: 50
  per_card: {1: 5, 14: 3}       # $5 for each of the first 13 cards, and $3 from the 14th
  bonus: {13: 10, 26: 25}       # each added once, on reaching so many cards
  jackpot: 300                  # where it starts each season, and again after a win
  progressive: 4%               # of every deck's price goes into it, and is owed from then on

demand:                         # the terms under which the arrivals and shares below hold
  usual_rules: classic
  usual_payouts: {deck_price: 50, per_card: 5, jackpot: 500}
  max_multiple: 5               # no type's newcomers grow by more than this

house:  # ASSUMPTION
  bankroll: 2000
  opens: "20:00"
  closes: "04:00"
  overhead_per_night: 200
  max_queue: 10

staff: {wage_per_hour: 1.25, croupiers: 4}  # ASSUMPTION

arrivals:  # ASSUMPTION. With a log of your own door, write `counts: door.csv` instead.
  per_hour: {"20:00": 3, "22:00": 10, "02:00": 2}

pace:  # ASSUMPTION
  shuffle_seconds: 45
  move_seconds: {distribution: lognormal, mean: 6, sd: 2}

# ASSUMPTION, all of it. Demand is worked out at each opening, so a large jackpot fills the room.
gamblers:
  tourist:
    share: 89
    strategy: casual
    bankroll: {distribution: lognormal, mean: 300, sd: 200}
    patience_minutes: {distribution: exponential, mean: 30}
    quit: {max_decks: 12, max_minutes: 120, stop_loss: 250, win_goal: 400}
    elasticity: 1.3             # terms that feel 1% better bring 1.3% more of them
    jackpot_appeal: 10          # and they feel the jackpot at ten times its worth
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
