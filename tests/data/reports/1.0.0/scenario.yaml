# Every setting of the run. `casino-sim run` on this file repeats it.
format: 1
name: Small
seed: 7
nights: 2
replications: 4
todays_dollars_factor: null
rules:
  preset: classic
  piles: 4
  reserve: 13
  draw: 3
  passes: unlimited
  build: alternate
  moves: whole-pile
  spaces: reserve-then-waste
  base: dealt
  open_reserve: false
payouts:
  deck_price: 50
  per_card: 5
  jackpot: 500
  jackpot_adds_to_cards: false
house:
  bankroll: 1270
  opens: "20:00"
  closes: "00:00"
  overhead_per_night: 20.5
  max_queue: 3
staff:
  wage_per_hour: 1.25
  croupiers: 2
arrivals:
  per_hour:
    "20:00": 4
    "22:00": 9
pace:
  shuffle_seconds: 45
  move_seconds: 3
gamblers:
  tourist:
    share: 90
    strategy:
      name: casual
      attention: 0.1
    bankroll:
      distribution: lognormal
      mean: 1000
      sd: 200
    patience_minutes:
      distribution: exponential
      mean: 15
    quit:
      max_decks: 6
      max_minutes: null
      stop_loss: 250
      win_goal: null
  regular:
    share: 10
    strategy:
      name: greedy
    bankroll: 100000
    patience_minutes: null
    quit:
      max_decks: 5
      max_minutes: null
      stop_loss: null
      win_goal: null
