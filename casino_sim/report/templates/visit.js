// The visit of the gambler who is followed, and the deck of theirs that is chosen.

import { element, money, setText, table } from "./dom.js";
import { REASONS, nameOf } from "./floor.js";
import { gameView } from "./game.js";
import { ALL_CARDS, clockAt, gamesOf, pursesAfterDecks } from "./moment.js";
import { commandLine, pathBeside, showCommand } from "./shell.js";

const MOST_DECKS_UNCUT = 12;

function replayCommand({ replay, deal }, ...more) {
  const namesPlugin = (word) => replay.plugin && word.startsWith(`${replay.plugin}:`);
  const words = replay.words.map((word) => (namesPlugin(word) ? pathBeside(word) : word));
  const command = element("pre", { class: "command" });
  showCommand(command, commandLine([...words, deal, ...more]));
  return command;
}

// Only the app has a solver to ask, and gives the house `lookBack`.
function lookBackButton({ lookBack, caveat }, sale, stage) {
  const status = element("span", { class: "quiet", role: "status" });
  let isSearching = false; // A button that was disabled would lose the focus.
  async function search() {
    if (isSearching) return;
    isSearching = true;
    setText(status, "Searching…");
    try {
      const game = await lookBack({ ...sale.replay.player, deal: sale.deal });
      const { rules } = sale.game;
      stage.replaceChildren(gameView(game, rules), element("p", { class: "quiet" }, caveat));
      stage.focus({ preventScroll: true });
    } catch (error) {
      setText(status, error.message);
    }
    isSearching = false;
  }
  const button = element("button", { type: "button", onclick: search }, "Find the losing move");
  return element("div", { class: "controls" }, button, status);
}

async function deckView(night, sale, name) {
  const game = (await gamesOf(night))[sale.index];
  const { house } = night;
  const { words, remark, rival } = sale.replay;
  const { rules } = sale.game;
  const isWon = sale.cards === ALL_CARDS;
  const stage = element("div", { tabindex: -1 });
  if (house.lookBack && words && !isWon) stage.append(lookBackButton(house, sale, stage));
  stage.append(game ? gameView(game, rules) : element("p", { class: "quiet" }, house.no_game));
  const lookingBack = () => [
    element("p", {}, "This finds the move that lost it, if the deal could have been won:"),
    replayCommand(sale, "--against", rival),
  ];
  const placed = isWon ? "all 52" : sale.cards;
  return [
    element("h3", {}, `${name}: ${placed} placed, and ${money(sale.payout)} paid`),
    stage,
    element("p", {}, `It is deal ${sale.deal}. ${remark}`),
    ...(words ? [replayCommand(sale)] : []),
    ...(words && !isWon ? lookingBack() : []),
  ];
}

function storyOf(night, gambler) {
  const when = (time) => `${clockAt(night, time)}${time < 0 ? " on an earlier day" : ""}`;
  const visit = gambler.visit > 1 ? `, on visit ${gambler.visit} of the season,` : "";
  const brought = `${gambler.arrives < 0 ? ", began this one" : ""} with ${money(gambler.bankroll)}`;
  const [first] = [...gambler.sales, ...gambler.unpaid];
  const game = first?.game.name && ` to ${first.game.name}`;
  const stays = gambler.leaves === Infinity;
  let seated = gambler.table ? "had a table" : `was ${stays ? "not yet" : "never"} seated`;
  if (first?.starts >= 0) seated = `sat down${game} at ${when(first.starts)}`;
  const purse = money(pursesAfterDecks(gambler).at(-1) ?? gambler.bankroll);
  const staked = gambler.unpaid.map(({ game }) => `, ${money(game.price)} of it on a deck in play`);
  const end = stays
    ? `was still there at the day's end, with ${purse}${staked}`
    : `went at ${when(gambler.leaves)} with ${purse}: ${REASONS[gambler.reason]}`;
  return `${nameOf(gambler)}${visit} came at ${when(gambler.arrives)}${brought}, ${seated}, and ${end}.`;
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

  const purses = pursesAfterDecks(gambler);
  const chooses = new Set(gambler.sales.map((sale) => sale.game)).size > 1;
  const rows = gambler.sales.map((sale, index) => [
    buttons[index],
    ...(chooses ? [sale.game.name] : []),
    clockAt(night, sale.starts),
    sale.cards === ALL_CARDS ? "all 52" : String(sale.cards),
    money(sale.payout),
    money(purses[index]),
  ]);
  const header = ["Deck", ...(chooses ? ["Game"] : []), "Bought", "Cards", "Paid", "Purse"];
  const list = table(header, rows, "Their decks");
  const isLong = rows.length > MOST_DECKS_UNCUT;
  const more = element("p", { class: "more" }, `Scroll this list for all ${rows.length} decks.`);
  const decks = element("div", { class: isLong && "long" }, list, ...(isLong ? [more] : []));
  return [
    element("p", {}, storyOf(night, gambler)),
    ...(rows.length ? [element("div", { class: "decks" }, decks, deck)] : []),
  ];
}
