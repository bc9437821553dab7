// Stepping through a finished game on the board.

import { boardParts, markMove, withSigns } from "./cards.js";
import { element, setText } from "./dom.js";
import { positionsOf } from "./positions.js";

// It opens at a person's costliest decision, or else at the last position that could still be won.
export function gameView(game, rules) {
  const positions = positionsOf(game, rules);
  const last = positions.length - 1;
  const [chanceAt, instead, wasThrownAway] = game.last_chance ?? [];
  const partings = game.partings ?? [];
  const costs = new Map(game.costs); // From the moves made before a costly one, to the better move.
  const board = element("div", { class: "baize" });
  const caption = element("p", { class: "caption", role: "status" });
  const slider = element("input", { type: "range", max: last, "aria-label": "Moves made" });
  const button = (label, onclick) => element("button", { type: "button", onclick }, label);
  const jump = (label, made) =>
    button(label, () => {
      show(made);
      board.parentNode.scrollIntoView({ block: "nearest" });
    });

  function show(wanted) {
    const made = Math.min(Math.max(wanted, 0), last);
    const { move, words } = positions[made];
    const better = costs.get(made) ?? (made === chanceAt ? instead : null);
    const isLosing = costs.has(made) || (made === chanceAt && wasThrownAway);
    slider.value = made;
    slider.setAttribute("aria-valuetext", `${made} of ${last}`);
    board.replaceChildren(...boardParts(positions[made], false));
    if (move) markMove(board, move, isLosing ? "losing" : "chosen");
    // A better move has the blue ring, if there is one.
    const parting = !better && partings.find((each) => each.at === made && each.move);
    if (better || parting) markMove(board, better ?? parting.move, "hinted");
    const next = `Move ${made + 1} of ${last}: ${words}`;
    const worse = move ? " It is ringed in red, and the better move" : " A better move is ringed";
    const rings = better ? `${isLosing ? worse : " A winning move is ringed"} in blue.` : "";
    const theirs = parting ? ` The move of ${parting.other} is ringed in blue.` : "";
    setText(caption, (move ? next : game.outcome) + rings + theirs);
  }

  slider.addEventListener("input", () => show(slider.valueAsNumber));
  const steps = element(
    "div",
    { class: "controls steps" },
    button("Back", () => show(slider.valueAsNumber - 1)),
    slider,
    button("Next", () => show(slider.valueAsNumber + 1)),
  );
  const moments = element(
    "div",
    { class: "controls" },
    jump("The deal", 0),
    ...partings
      .filter(({ at }) => at !== null)
      .map(({ at, other }) => jump(`Where it parts from ${other}`, at)),
    ...[...costs.keys()].map((made) => jump(`Move ${made + 1}`, made)),
    ...(instead ? [jump(wasThrownAway ? "The losing move" : "The last sure win", chanceAt)] : []),
    jump("The end", last),
  );
  const hindsight = game.hindsight
    ? [element("p", { class: "hindsight" }, withSigns(game.hindsight))]
    : [];
  const parted = partings.map(({ words }) => element("p", { class: "parting" }, withSigns(words)));
  show(game.costs?.[0]?.[0] ?? chanceAt ?? 0);
  return element("div", { class: "game" }, ...parted, ...hindsight, moments, steps, caption, board);
}

// Each game has a name to be chosen by.
export function gamesView(games, rules) {
  const stage = element("div");
  const names = games.map(({ name }) => element("option", {}, name));
  const chooser = element("select", { onchange: () => showChosen() }, ...names);
  const showChosen = () => stage.replaceChildren(gameView(games[chooser.selectedIndex], rules));
  showChosen();
  const choice = element("label", { class: "controls choice" }, "Game", chooser);
  return element("div", { class: "games" }, ...(games.length > 1 ? [choice] : []), stage);
}
