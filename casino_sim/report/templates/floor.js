// The floor as it is seen at one moment: the door, the queue, the tables and the balance.

import { counted, element, money, setChildren, setText, shape } from "./dom.js";
import { ALL_CARDS, clockAt, purseAt } from "./moment.js";

export const REASONS = {
  full_queue: "found the queue full",
  patience: "tired of waiting",
  closing: "left at closing",
  no_money: "could not afford a deck",
  max_decks: "had played enough",
  max_minutes: "had stayed long enough",
  stop_loss: "had lost enough",
  win_goal: "had won enough",
  policy: "chose to leave",
  barred: "was barred",
};
const QUEUE_SHOWN = 24;
const LEAVERS_SHOWN = 3;
const MANY_TABLES = 24;
const TALLIES = {
  arrived: ["Arrived", (moment) => moment.arrived],
  waiting: ["Waiting", (moment) => moment.queue.length],
  seated: ["Seated", (moment) => moment.playing.size + moment.unattended.size],
  decks: ["Decks", (moment) => moment.decks],
  jackpots: ["Wins", (moment) => moment.jackpots],
  "walked-out": ["Walked out", (moment) => moment.walkedOut],
  barred: ["Barred", (moment) => moment.barred],
};

export const nameOf = (gambler) => `${gambler.type.name} ${gambler.number}`;

// Each gambler has one button all night, which moves from the queue to a table to the door.
function gamblerButtons(night, choose) {
  const buttons = new Map();
  return (gambler, time, chosen) => {
    if (!buttons.has(gambler)) {
      const look = {
        type: "button",
        class: "gambler",
        ink: gambler.type.ink,
        title: nameOf(gambler),
        "data-gambler": gambler.number,
      };
      const parts = [
        element(
          "span",
          { class: "name" },
          element("span", { class: "type" }, gambler.type.name),
          ` ${gambler.number}`,
        ),
        element("span", { class: "purse" }),
      ];
      buttons.set(
        gambler,
        element("button", { ...look, onclick: () => choose(gambler) }, ...parts),
      );
    }
    const button = buttons.get(gambler);
    setText(button.lastChild, money(purseAt(gambler, time)));
    button.classList.toggle("chosen", gambler === chosen);
    return button;
  };
}

function tableView(night, number) {
  const sign = element("p", { class: "number" });
  const seat = element("div", { class: "seat" });
  const state = element("span");
  const progress = element("div", { class: "progress" });
  const result = element("p", { class: "result" });
  const node = element(
    "div",
    { class: "table", "data-table": number },
    sign,
    seat,
    progress,
    result,
  );
  function show(moment, buttonOf) {
    const sale = moment.playing.get(number);
    const last = moment.lastPaid.get(number);
    const gambler = sale?.gambler ?? moment.unattended.get(number);
    const isOpen = Boolean(gambler) || moment.freeTables.has(number);
    const dealer = sale ? `croupier ${sale.croupier}` : "no croupier";
    // A result stays up while its winner does, and for a few minutes after.
    const shown = last && (last.gambler === gambler || moment.time - last.ends < 5) ? last : null;
    const isJackpot = shown?.cards === ALL_CARDS;
    setText(state, isOpen ? "free" : "closed");
    setText(sign, `Table ${number}${night.sharesTables && gambler ? `, ${dealer}` : ""}`);
    setChildren(seat, [gambler ? buttonOf(gambler) : state]);
    setText(
      result,
      shown
        ? `${isJackpot ? "All 52" : counted(shown.cards, "card")}: ${money(shown.payout)}`
        : "",
    );
    progress.style.width = sale
      ? `${(100 * (moment.time - sale.starts)) / (sale.ends - sale.starts)}%`
      : 0;
    node.classList.toggle("closed", !isOpen);
    node.classList.toggle("jackpot", isJackpot);
  }
  return { node, show };
}

function balanceView(night) {
  const balances = [night.opening_balance, ...night.sales.map((sale) => sale.balance)];
  const least = Math.min(...balances);
  const most = Math.max(...balances);
  const height = (cents) => (95 - (90 * (cents - least)) / (most - least || 1)).toFixed(1);
  const steps = night.sales.map((sale) => `H${sale.ends.toFixed(1)}V${height(sale.balance)}`);
  const start = `M0 ${height(night.opening_balance)}`;
  const line = shape("path", { class: "line" });
  const frame = {
    viewBox: `0 0 ${night.length} 100`,
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": "The house's balance so far tonight",
  };
  const ends = (name, ...texts) =>
    element("div", { class: name }, ...texts.map((text) => element("span", {}, text)));
  const node = element(
    "div",
    { class: "balance-line" },
    ends("amounts", ...[most, least].map((cents) => money(100 * Math.round(cents / 100)))),
    shape("svg", frame, shape("path", { class: "opening", d: `${start}H${night.length}` }), line),
    ends("times", clockAt(night, 0), clockAt(night, night.length)),
  );
  const show = (moment) =>
    line.setAttribute("d", `${start}${steps.slice(0, moment.decks).join("")}H${moment.time}`);
  return { node, show };
}

function doorView(night) {
  const node = element("div", { class: "door" });
  const lines = new Map();
  function lineOf(gambler, buttonOf) {
    if (!lines.has(gambler)) {
      const isLoss = gambler.reason === "barred" || !gambler.table;
      const words = `${clockAt(night, gambler.leaves)} ${gambler.table ? "" : "walked out: "}${REASONS[gambler.reason]}`;
      lines.set(
        gambler,
        element(
          "div",
          { class: isLoss ? "leaver lost" : "leaver" },
          element("div"),
          element("span", {}, words),
        ),
      );
    }
    setChildren(lines.get(gambler).firstChild, [buttonOf(gambler)]);
    return lines.get(gambler);
  }
  const show = (moment, buttonOf) =>
    setChildren(
      node,
      moment.gone.slice(0, LEAVERS_SHOWN).map((gambler) => lineOf(gambler, buttonOf)),
    );
  return { node, show };
}

export function floorView(night, choose) {
  const buttonAt = gamblerButtons(night, choose);
  const tables = night.tables.map((number) => tableView(night, number));
  const door = doorView(night);
  const balanceLine = balanceView(night);
  const [clock, balance] = ["clock", "balance"].map((name) => element("strong", { class: name }));
  const queue = element("div", { class: "queue" });
  const rest = element("span");
  const resting = element("p", { class: "resting" });
  const counts = Object.keys(TALLIES).map((name) => element("dd", { "data-tally": name }));
  const tallies = Object.values(TALLIES).map(([label], index) =>
    element("div", {}, element("dt", {}, label), counts[index]),
  );
  const area = (title, content) =>
    element("div", {}, element("p", { class: "sign" }, title), content);
  const node = element(
    "div",
    { class: "floor" },
    element(
      "div",
      { class: "top" },
      clock,
      element("dl", {}, ...tallies),
      element("span", {}, "House ", balance),
    ),
    element(
      "div",
      { class: tables.length > MANY_TABLES ? "tables many" : "tables" },
      ...tables.map((each) => each.node),
    ),
    ...(night.breaks.length ? [area("On a break", resting)] : []),
    element("div", { class: "hall" }, area("The queue", queue), area("Out of the door", door.node)),
    area("The house's balance, before wages and overhead", balanceLine.node),
  );
  function show(moment, chosen) {
    const buttonOf = (gambler) => buttonAt(gambler, moment.time, chosen);
    setText(clock, clockAt(night, moment.time));
    setText(balance, money(moment.balance));
    Object.values(TALLIES).forEach(([, count], index) => setText(counts[index], count(moment)));
    const breaks = moment.resting.map(
      ({ croupier, ends }) => `Croupier ${croupier}, until ${clockAt(night, ends)}.`,
    );
    setText(resting, breaks.join(" ") || "Nobody is resting.");
    const unseen = moment.queue.length - QUEUE_SHOWN;
    setText(
      rest,
      unseen > 0 ? `and ${unseen} more` : moment.queue.length ? "" : "Nobody is waiting.",
    );
    setChildren(queue, [...moment.queue.slice(0, QUEUE_SHOWN).map(buttonOf), rest]);
    for (const view of [...tables, door, balanceLine]) view.show(moment, buttonOf);
  }
  return { node, show };
}
