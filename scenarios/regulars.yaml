# The parlour of 1890s.yaml, which explains the basic keys, with a memory: winners come back,
# practice makes better players, weekends are busy, and a doorman bars those who win too much.
# To see what the doorman is worth, take him away:
#     casino-sim sweep scenarios/regulars.yaml --vary house.bars.net_win=null,2000,1000,500
name: Saratoga, with its regulars
seed: 1894
nights: 30
replications: 100
todays_dollars_factor: 25.4
rules: classic

payouts: {deck_price: 50, per_card: 5, jackpot: 500}

house:  # ASSUMPTION
  bankroll: 2000
  opens: "20:00"
  closes: "04:00"
  overhead_per_night: 200
  max_queue: 10
  bars:                         # checked after each deck, on a person's totals for the season
    net_win: 1000               # `jackpots: 3` is the other limit; or name a plug-in

staff: {wage_per_hour: 1.25, croupiers: 4}  # ASSUMPTION

arrivals:  # ASSUMPTION. These are the newcomers; those who return come on top.
  per_hour: {"20:00": 3, "22:00": 10, "02:00": 2}

first_night: monday
calendar:  # ASSUMPTION. By weekday, or by night number; each replaces only the keys that it gives.
  friday: {arrivals: {scale: 1.5}, staff: {croupiers: 6}}
  saturday: {arrivals: {scale: 2}, staff: {croupiers: 8}}
  sunday: closed                # no wages, but the overhead is still paid

pace:  # ASSUMPTION
  shuffle_seconds: 45
  move_seconds: {distribution: lognormal, mean: 6, sd: 2}

gamblers:  # ASSUMPTION, all of it
  tourist:
    share: 89
    strategy: casual
    bankroll: {distribution: lognormal, mean: 300, sd: 200}
    patience_minutes: {distribution: exponential, mean: 30}
    quit: {max_decks: 12, max_minutes: 120, stop_loss: 250, win_goal: 400}
    elasticity: 1.3
    jackpot_appeal: 10
    returns:                    # the chance of coming back, by how the visit went
      after_gain: 60%
      after_loss: 20%
      after_walk_out: 5%
      nights_later: {distribution: uniform, low: 1, high: 4}
      purse: fresh              # a bankroll drawn anew; `kept` brings what they left with
    learns:                     # from the deck after so many in the season
      - {after_decks: 30, strategy: greedy}
  regular:
    share: 9
    strategy: tips
    bankroll: 1000
    patience_minutes: {distribution: uniform, low: 20, high: 60}
    quit: {max_decks: 10, max_minutes: 120}
    elasticity: 1.3
    jackpot_appeal: 2
    returns: {after_gain: 85%, after_loss: 40%, after_walk_out: 30%, nights_later: 2, purse: kept}
  sharp:
    share: 2
    strategy: {name: expert, effort: low}
    bankroll: 1000
    patience_minutes: 45
    quit: {max_decks: 6}
    elasticity: 2
    returns: {after_gain: 90%, after_loss: 60%, after_walk_out: 50%, nights_later: 2, purse: kept}
