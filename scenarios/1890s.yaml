# Canfield's parlour in a Saratoga August. Run it with
#     casino-sim run scenarios/1890s.yaml
# and change any key without editing the file, as in --set payouts.per_card=6.
#
# The rules and payouts are the traditional ones. No record is known of the house's hours, wages
# or crowds, so everything marked ASSUMPTION is a guess. docs/scenarios.md lists every key.

name: Saratoga, August 1894
seed: 1894                    # the same seed gives the same report
nights: 30                    # one season
replications: 100             # independent seasons; more of them narrow the intervals
todays_dollars_factor: 25.4   # the usual telling: $50 then is over $1,270 now

rules: classic                # see `casino-sim list`; or {preset: classic, passes: 2}

payouts:
  deck_price: 50
  per_card: 5
  jackpot: 500                # for all 52, in place of 52 x 5

house:                        # ASSUMPTION, all of it
  bankroll: 2000
  opens: "20:00"
  closes: "04:00"
  overhead_per_night: 200
  max_queue: 10               # an arrival who finds this many waiting goes away

staff:                        # ASSUMPTION; shifts.yaml shows shifts
  wage_per_hour: 1.25
  croupiers: 4                # each deals to one gambler at a time

arrivals:                     # ASSUMPTION: Poisson, at the rate given from each time on
  per_hour: {"20:00": 3, "22:00": 10, "02:00": 2}

pace:                         # ASSUMPTION: a game lasts shuffle + moves x pace
  shuffle_seconds: 45
  move_seconds: {distribution: lognormal, mean: 6, sd: 2}

gamblers:                     # ASSUMPTION, all of it. Shares are weights among arrivals.
  tourist:
    share: 89
    strategy: casual          # misses most moves; calibrated to the traditional five or six cards
    bankroll: {distribution: lognormal, mean: 300, sd: 200}
    patience_minutes: {distribution: exponential, mean: 30}
    quit: {max_decks: 12, max_minutes: 120, stop_loss: 250, win_goal: 400}
    # At other terms, newcomers are multiplied by (appeal / appeal at 50 / 5 / 500) ^ elasticity.
    elasticity: 1.3           # ASSUMPTION: studies of other casinos suggest 0.5 to 3
    jackpot_appeal: 10        # ASSUMPTION: a dollar of expected jackpot feels like ten
  regular:
    share: 9
    strategy: tips            # follows the three traditional tips
    bankroll: 1000
    patience_minutes: {distribution: uniform, low: 20, high: 60}
    quit: {max_decks: 10, max_minutes: 120}   # without a rule, winners stay all night
    elasticity: 1.3           # ASSUMPTION
    jackpot_appeal: 2         # ASSUMPTION
  sharp:
    share: 2
    strategy: {name: expert, effort: low}     # remembers the stock and plans ahead
    bankroll: 1000
    patience_minutes: 45
    quit: {max_decks: 6}      # leaves before the house takes notice
    elasticity: 2             # ASSUMPTION: sharps do their sums, and follow the money
