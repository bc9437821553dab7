// A night's records, and the state of the floor at any moment of it.
// Money is in cents, and times are in minutes since opening.

export const ALL_CARDS = 52;
const MINUTES_A_DAY = 24 * 60;

const inTurn = (a, b) =>
  b.atHead - a.atHead ||
  b.gambler.type.priority - a.gambler.type.priority ||
  a.starts - b.starts ||
  a.gambler.number - b.gambler.number;

// The rows are those of parlour/trace.py.
export function readNight(told, house) {
  // Otherwise each croupier is shown at a table of their own.
  const sharesTables = Boolean(house.tables || told.breaks.length || house.never_closes);
  const gamblers = new Map();
  for (const [number, type, visit, arrives, leaves, bankroll, reason, table] of told.visits) {
    gamblers.set(number, {
      number,
      type: house.types[type],
      visit,
      arrives,
      leaves: leaves ?? Infinity, // Still there at the day's end.
      bankroll,
      reason,
      table,
      sales: [],
      unpaid: [],
    });
  }
  const sales = told.sales.map(
    ([number, croupier, starts, ends, cards, payout, deal, replay, balance, game], index) => {
      const gambler = gamblers.get(number);
      const sale = {
        gambler,
        croupier,
        table: sharesTables ? gambler.table : croupier,
        starts,
        ends,
        cards,
        payout,
        deal,
        balance,
        replay: house.replays[replay],
        game: house.games[game],
        index,
      };
      gambler.sales.push(sale);
      return sale;
    },
  );
  const unpaid = told.unpaid.map(([number, croupier, starts, ends, place]) => {
    const gambler = gamblers.get(number);
    const game = house.games[place];
    gambler.unpaid.push({ gambler, croupier, table: gambler.table, starts, ends, game });
    return gambler.unpaid[0];
  });
  const dealt = [...sales, ...unpaid];
  const waits = told.waits.map(([number, starts, ends, atHead]) => ({
    gambler: gamblers.get(number),
    starts,
    ends,
    atHead,
  }));
  const staffTime = ([croupier, starts, ends]) => ({ croupier, starts, ends });
  const shifts = told.shifts.map(staffTime);
  const tables = sharesTables
    ? [...gamblers.values()].reduce((most, each) => Math.max(most, each.table), house.tables ?? 1)
    : Math.max(0, ...shifts.map((shift) => shift.croupier));
  return {
    ...told,
    sharesTables,
    tables: Array.from({ length: tables }, (_, index) => index + 1),
    house,
    opens: house.opens,
    gamblers: [...gamblers.values()],
    sales,
    dealt,
    waits: waits.sort(inTurn),
    shifts,
    breaks: told.breaks.map(staffTime),
    // Games under way at closing are played out.
    length: Math.ceil(
      sales.reduce((latest, sale) => Math.max(latest, sale.ends), house.minutes_open),
    ),
  };
}

export function clockAt(night, time) {
  const sinceMidnight = Math.floor(night.opens + time); // Below zero on an earlier day.
  const minute = sinceMidnight - MINUTES_A_DAY * Math.floor(sinceMidnight / MINUTES_A_DAY);
  return [Math.floor(minute / 60), minute % 60]
    .map((part) => String(part).padStart(2, "0"))
    .join(":");
}

export function purseAt(gambler, time) {
  const bought = [...gambler.sales, ...gambler.unpaid].filter((deck) => deck.starts <= time);
  const won = gambler.sales.reduce((sum, sale) => sum + (sale.ends <= time ? sale.payout : 0), 0);
  return gambler.bankroll - bought.reduce((sum, deck) => sum + deck.game.price, 0) + won;
}

// What a gambler had as each deck was paid, before they bought another.
export function pursesAfterDecks(gambler) {
  let purse = gambler.bankroll;
  return gambler.sales.map((sale) => (purse += sale.payout - sale.game.price));
}

// Otherwise they keep their table, and wait there for a croupier.
const isInQueue = (night, wait) => !(night.sharesTables && wait.atHead);

export function momentOf(night, time) {
  // What runs on into the next day is cut at this one's end, and is still under way there.
  const runsOn = (span) => night.stays_open && span.ends === night.length;
  const isUnderWay = (span) => span.starts <= time && (time < span.ends || runsOn(span));
  const paid = night.sales.filter((sale) => sale.ends <= time);
  const gone = night.gamblers
    .filter((gambler) => gambler.leaves <= time)
    .sort((a, b) => b.leaves - a.leaves);
  const waits = night.waits.filter(isUnderWay);
  const keepsTable = (wait) => !isInQueue(night, wait);
  const playing = night.dealt.filter(isUnderWay);
  const resting = night.breaks.filter(isUnderWay);
  const engaged = new Set([...playing, ...resting].map((each) => each.croupier));
  const idle = night.shifts
    .filter((shift) => isUnderWay(shift) && !engaged.has(shift.croupier))
    .map((shift) => shift.croupier);
  const unattended = new Map(
    waits.filter(keepsTable).map(({ gambler }) => [gambler.table, gambler]),
  );
  const taken = new Set([...playing.map((sale) => sale.table), ...unattended.keys()]);
  const empty = night.tables.filter((table) => !taken.has(table));
  return {
    time,
    arrived: night.gamblers.filter(({ arrives }) => 0 <= arrives && arrives <= time).length,
    queue: waits.filter((wait) => !keepsTable(wait)).map((wait) => wait.gambler),
    unattended,
    resting,
    freeTables: new Set(night.sharesTables ? empty.slice(0, idle.length) : idle),
    playing: new Map(playing.map((sale) => [sale.table, sale])),
    lastPaid: new Map(paid.map((sale) => [sale.table, sale])),
    decks: paid.length,
    jackpots: paid.filter((sale) => sale.cards === ALL_CARDS).length,
    gone,
    walkedOut: gone.filter((gambler) => !gambler.table).length,
    barred: gone.filter((gambler) => gambler.reason === "barred").length,
    balance: paid.at(-1)?.balance ?? night.opening_balance,
  };
}

// How many of these spans are under way, from each time at which that changes.
function countOverTime(spans) {
  const changes = spans.flatMap(({ starts, ends }) => [
    [Math.max(starts, 0), 1],
    [ends, -1],
  ]);
  const counts = new Map([[0, 0]]);
  let count = 0;
  for (const [time, change] of changes.sort((a, b) => a[0] - b[0])) {
    count += change;
    counts.set(time, count);
  }
  return [...counts].map(([time, count]) => ({ time, count }));
}

export const queueOverTime = (night) =>
  countOverTime(night.waits.filter((wait) => isInQueue(night, wait)));
export const playOverTime = (night) => countOverTime(night.dealt);
export const peakOf = (counts) =>
  counts.reduce((peak, each) => (each.count > peak.count ? each : peak));

// In the order of the night's sales. They are unpacked only when one is wanted.
export function gamesOf(night) {
  const bytes = () => Uint8Array.from(atob(night.games), (letter) => letter.charCodeAt(0));
  night.unpacked ??= new Response(
    new Blob([bytes()]).stream().pipeThrough(new DecompressionStream("deflate")),
  ).json();
  return night.unpacked;
}
