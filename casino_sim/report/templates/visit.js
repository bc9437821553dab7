// The visit of the gambler who is followed, and the deck of theirs that is chosen.

import { element, money, table } from "./dom.js";
import { REASONS, nameOf } from "./floor.js";
import { gameView } from "./game.js";
import { ALL_CARDS, clockAt, gamesOf, purseAt } from "./moment.js";
import { commandLine, pathBeside, showCommand } from "./shell.js";

function replayCommand({ replay, deal }) {
  const namesPlugin = (word) => replay.plugin && word.startsWith(`${replay.plugin}:`);
  const words = replay.words.map((word) => (namesPlugin(word) ? pathBeside(word) : word));
  const command = element("pre", { class: "command" });
  showCommand(command, commandLine([...words, deal]));
  return command;
}

async function deckView(night, sale, name) {
  const game = (await gamesOf(night))[sale.index];
  const { rules, caveat, no_game: whyNone } = night.house;
  const solverCaveat = sale.cards === ALL_CARDS ? "" : caveat;
  const placed = sale.cards === ALL_CARDS ? "all 52" : sale.cards;
  return [
    element("h3", {}, `${name}: ${placed} placed, and ${money(sale.payout)} paid`),
    ...(game ? [gameView(game, rules)] : []),
    element("p", { class: "quiet" }, game ? solverCaveat : whyNone),
    element("p", {}, `It is deal ${sale.deal}. ${sale.replay.remark}`),
    ...(sale.replay.words ? [replayCommand(sale)] : []),
  ];
}

function storyOf(night, gambler) {
  const visit = gambler.visit > 1 ? `, on visit ${gambler.visit} of the season,` : "";
  const seated = gambler.sales.length
    ? `sat down at ${clockAt(night, gambler.sales[0].starts)}`
    : "was never seated";
  return (
    `${nameOf(gambler)}${visit} came at ${clockAt(night, gambler.arrives)} with ${money(gambler.bankroll)}, ${seated}, ` +
    `and went at ${clockAt(night, gambler.leaves)} with ${money(purseAt(night, gambler, Infinity))}: ${REASONS[gambler.reason]}.`
  );
}

export function visitView(night, gambler) {
  const hint = element("p", { class: "quiet" }, "Choose a deck to step through its game.");
  const deck = element("div", { class: "deck", tabindex: -1 }, hint);
  const buttons = gambler.sales.map((sale, index) =>
    element(
      "button",
      { type: "button", "aria-pressed": "false", onclick: () => chooseDeck(sale, index) },
      `Deck ${index + 1}`,
    ),
  );

  async function chooseDeck(sale, chosen) {
    buttons.forEach((button, index) => button.setAttribute("aria-pressed", index === chosen));
    deck.replaceChildren(...(await deckView(night, sale, buttons[chosen].textContent)));
    deck.focus({ preventScroll: true });
    deck.scrollIntoView();
  }

  const rows = gambler.sales.map((sale, index) => [
    buttons[index],
    clockAt(night, sale.starts),
    sale.cards === ALL_CARDS ? "all 52" : String(sale.cards),
    money(sale.payout),
    money(
      purseAt(night, gambler, sale.ends) +
        (gambler.sales[index + 1]?.starts <= sale.ends ? night.price : 0),
    ),
  ]);
  const decks = table(["Game", "Bought", "Cards", "Paid", "Purse"], rows, "Their decks");
  return [
    element("p", {}, storyOf(night, gambler)),
    ...(rows.length ? [element("div", { class: "decks" }, decks, deck)] : []),
  ];
}
