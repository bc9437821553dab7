# Every setting of the run. `casino-sim run` on this file repeats it.
format: 1
name: Saratoga, August 1894
seed: 1894
nights: 30
replications: 100
todays_dollars_factor: 25.4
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
  face_down: false
payouts:
  deck_price: 50
  per_card: 5
  bonus: {}
  jackpot: 500
  jackpot_adds_to_cards: false
  progressive: 0
games: {}
house:
  bankroll: 2000
  withdraw_every_nights: null
  opens: "20:00"
  closes: "04:00"
  overhead_per_night: 200
  tables: null
  max_queue: 10
  bars:
    net_win: null
    jackpots: null
staff:
  wage_per_hour: 1.25
  croupiers: 4
  breaks:
    every_minutes: 60
    minutes: 0
arrivals:
  per_hour:
    "20:00": 3
    "22:00": 10
    "02:00": 2
  scale: 1
first_night: monday
calendar: {}
demand:
  usual_rules:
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
    face_down: false
  usual_payouts:
    deck_price: 50
    per_card: 5
    bonus: {}
    jackpot: 500
    jackpot_adds_to_cards: false
    progressive: 0
  max_multiple: 5
pace:
  shuffle_seconds: 45
  move_seconds:
    distribution: lognormal
    mean: 6
    sd: 2
gamblers:
  tourist:
    share: 89
    strategy:
      name: casual
      attention: 0.12
    game: main
    betting: flat
    priority: 0
    bankroll:
      distribution: lognormal
      mean: 300
      sd: 200
    patience_minutes:
      distribution: exponential
      mean: 30
    move_seconds: null
    quit:
      max_decks: 12
      max_minutes: 120
      stop_loss: 250
      win_goal: 400
    elasticity: 1.3
    jackpot_appeal: 10
    returns:
      after_gain: 0
      after_loss: 0
      after_walk_out: 0
      nights_later: 1
      purse: fresh
    learns: []
  regular:
    share: 9
    strategy:
      name: tips
    game: main
    betting: flat
    priority: 0
    bankroll: 1000
    patience_minutes:
      distribution: uniform
      low: 20
      high: 60
    move_seconds: null
    quit:
      max_decks: 10
      max_minutes: 120
      stop_loss: null
      win_goal: null
    elasticity: 1.3
    jackpot_appeal: 2
    returns:
      after_gain: 0
      after_loss: 0
      after_walk_out: 0
      nights_later: 1
      purse: fresh
    learns: []
  sharp:
    share: 2
    strategy:
      name: expert
      effort: low
    game: main
    betting: flat
    priority: 0
    bankroll: 1000
    patience_minutes: 45
    move_seconds: null
    quit:
      max_decks: 6
      max_minutes: null
      stop_loss: null
      win_goal: null
    elasticity: 2
    jackpot_appeal: 1
    returns:
      after_gain: 0
      after_loss: 0
      after_walk_out: 0
      nights_later: 1
      purse: fresh
    learns: []
