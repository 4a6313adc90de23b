// The puzzle tab.

import { field, fillForm, find, make, onValidChange, setText, showFacts } from "../dom.js";
import { ask } from "../engine.js";
import { keep, recall } from "../keep.js";
import { dismiss, report } from "../notice.js";
import { Transport } from "../transport.js";
import {
  ALGORITHMS,
  count,
  duration,
  number,
  showJudgement,
  usesHeuristic,
  usesWeight,
} from "../words.js";
import { BoardView, after, ordered, scrambled, toText } from "./board.js";
import { TreeView } from "./tree.js";

/** @import {Judgement, Method, Verdict} from "../words.js" */
/** @import {Board} from "./board.js" */
/** @import {TreeNode} from "./tree.js" */
/** @typedef {{start: Board, goal: Board, method: Method}} Setup */
/** @typedef {Verdict & {moves: number[], tree: TreeNode[]}} Solution */

/** The example of many textbooks. @type {Setup} */
const TEXTBOOK = {
  start: { width: 3, height: 3, tiles: [2, 8, 3, 1, 6, 4, 7, 0, 5] },
  goal: { width: 3, height: 3, tiles: [1, 2, 3, 8, 0, 4, 7, 6, 5] },
  method: { algorithm: "astar", heuristic: "misplaced", heuristic_weight: 1, tie_break: "oldest" },
};
const USUAL_METHOD = {
  algorithm: "auto",
  heuristic: "auto",
  heuristic_weight: 1,
  tie_break: "deepest",
};
const MOST_MOVES_LISTED = 200;

/** Starts the tab, and gives the function that obeys its shortcuts. */
export async function startPuzzle() {
  const tab = new PuzzleTab((await recall("puzzle"))?.value ?? TEXTBOOK);
  return (/** @type {string} */ key) => tab.obey(key);
}

class PuzzleTab {
  /** @type {Solution | undefined} */
  #solution;
  /** @type {AbortController | undefined} */
  #solving;
  #boards = find("#boards-form", HTMLFormElement);
  #method = find("#method-form", HTMLFormElement);
  #startView = new BoardView(find("#start-board"), (start) => this.#change({ start }));
  #goalView = new BoardView(find("#goal-board"), (goal) => this.#change({ goal }));
  #tree = new TreeView(find("#tree", HTMLCanvasElement));
  #replay = new Transport(find("#replay"), "Move", (total) => Math.max(3, total / 20));
  #growth = new Transport(find("#tree-transport"), "Step", (total) => Math.max(2, total / 8));

  /** @param {Setup} setup */
  constructor(setup) {
    this.setup = setup;
    this.#replay.onStep = () => this.#showMove();
    this.#growth.onStep = () => this.#tree.show(this.#growth.step);
    onValidChange(this.#boards, (input) => this.#changeBoards(input).catch(report));
    onValidChange(this.#method, ({ name, value }) => {
      this.#change({
        method: {
          ...this.setup.method,
          [name]: name === "heuristic_weight" ? Number(value) : value,
        },
      });
    });
    const { surface } = this.#tree;
    for (const [id, action] of Object.entries({
      solve: () => this.#solve(this.setup.method),
      "solve-fast": () => this.#solve(null),
      stop: () => this.#change({}),
      shuffle: () => this.#shuffle().catch(report),
      scramble: () => this.#change({ start: scrambled(this.setup.goal, 8) }),
      textbook: () => this.#change(TEXTBOOK),
      "tree-in": () => surface.zoom(1.5),
      "tree-out": () => surface.zoom(1 / 1.5),
      "tree-fit": () => surface.camera.fit(),
    })) {
      find(`#${id}`).onclick = action;
    }
    this.#show();
  }

  /** @param {string} key */
  obey(key) {
    const button = { f: "solve", "+": "tree-in", "=": "tree-in", "-": "tree-out", 0: "tree-fit" }[
      key
    ];
    if (button) find(`#${button}`).click();
    return button !== undefined || this.#replay.obey(key);
  }

  /** @param {Partial<Setup>} change */
  #change(change) {
    this.#solving?.abort();
    this.#solving = this.#solution = undefined;
    this.setup = { ...this.setup, ...change };
    keep("puzzle", this.setup);
    dismiss();
    this.#show();
  }

  /** A board of a new shape brings the other one along. @param {HTMLInputElement} input */
  async #changeBoards({ name, value }) {
    const [width, height] = value.split("×").map(Number);
    /** @type {Board} */
    const board =
      name === "size"
        ? ordered(width, height)
        : (await ask({ ask: "read-board", text: value })).head;
    const isSameShape =
      board.width === this.setup.goal.width && board.height === this.setup.goal.height;
    const fresh = ordered(board.width, board.height);
    const others = isSameShape ? {} : { start: fresh, goal: fresh, method: USUAL_METHOD };
    this.#change({
      ...others,
      ...(name === "size" ? { start: scrambled(board, 8) } : { [name]: board }),
    });
  }

  async #shuffle() {
    const [{ goal }, [seed]] = [this.setup, crypto.getRandomValues(new Uint32Array(1))];
    const { head } = await ask({ ask: "shuffle", goal, seed });
    if (goal === this.setup.goal) this.#change({ start: head });
  }

  /** @param {Method | null} method */
  async #solve(method) {
    this.#change({});
    const control = (this.#solving = new AbortController());
    this.#show();
    const answer = await ask(
      { ask: "solve", ...this.setup, method },
      { signal: control.signal },
    ).catch(report);
    if (control.signal.aborted) return;
    [this.#solving, this.#solution] = [undefined, answer?.head];
    this.#show();
    if (this.#replay.total > 0) this.#replay.play();
  }

  #show() {
    const [{ start, goal, method }, solution] = [this.setup, this.#solution];
    const [size, sizes] = [`${goal.width}×${goal.height}`, find("[name=size]", HTMLSelectElement)];
    if (![...sizes.options].some((option) => option.value === size)) sizes.append(new Option(size));
    fillForm(this.#boards, { size, start: toText(start), goal: toText(goal) });
    fillForm(this.#method, method);
    field(this.#method, "heuristic").disabled = !usesHeuristic(method);
    field(this.#method, "heuristic_weight").disabled = !usesWeight(method);
    field(this.#method, "tie_break").disabled = ["bfs", "auto", "idastar"].includes(
      method.algorithm,
    );
    find("#stop").hidden = !this.#solving;
    find("#puzzle").ariaBusy = String(Boolean(this.#solving));
    this.#goalView.show(goal);

    showJudgement(find("#puzzle-judgement"), this.#judge());
    setText(
      find("#puzzle-title"),
      solution?.optimal ? `Solution by ${ALGORITHMS[solution.algorithm]}` : "Solution",
    );
    showFacts(find("#puzzle-facts"), [
      ["Moves", solution?.status === "found" ? number(solution.moves.length) : "–"],
      ["Expanded", solution ? number(solution.expanded) : "–"],
      ["Time", solution ? duration(solution.milliseconds) : "–"],
    ]);
    const moves = solution?.moves ?? [];
    const buttons = moves.slice(0, MOST_MOVES_LISTED).map((tile, index) =>
      make(
        "button",
        {
          type: "button",
          tabIndex: -1,
          title: `Move ${index + 1}`,
          onclick: () => this.#replay.seek(index + 1),
        },
        String(tile),
      ),
    );
    const rest = moves.length - buttons.length;
    find("#moves").replaceChildren(...buttons, rest ? ` and ${number(rest)} more` : "");
    find("#moves-title").hidden = moves.length === 0;
    this.#replay.load(moves.length, 0);
    this.#showMove();

    this.#tree.load(solution?.tree ?? [], goal, solution?.status === "found");
    this.#growth.load(this.#tree.length, this.#tree.length);
    this.#tree.show(this.#tree.length);
    find("#tree-note").hidden = this.#tree.length > 0;
    const isUndrawn = solution && solution.status !== "unreachable";
    setText(
      find("#tree-note"),
      isUndrawn
        ? "The tree is drawn for a search of up to 200 expansions. Try Few moves, or a stronger heuristic."
        : "Solve draws the tree of boards here, numbered in the order of expansion.",
    );
  }

  #showMove() {
    const [{ start, goal }, { step }] = [this.setup, this.#replay];
    this.#startView.show(after(start, this.#solution?.moves.slice(0, step) ?? []), goal);
    setText(find("#start-title"), step === 0 ? "Start" : `After ${count(step, "move")}`);
    [...find("#moves").children].forEach((button, index) =>
      button.classList.toggle("done", index < step),
    );
  }

  /** @returns {Judgement} */
  #judge() {
    const [{ start, goal }, solution] = [this.setup, this.#solution];
    if (this.#solving) return { tone: "plain", text: "Searching…" };
    if (toText(start) === toText(goal))
      return { tone: "good", text: "Solved: the board is the goal." };
    if (!solution) return { tone: "plain", text: "Slide the tiles yourself, or press Solve." };
    if (solution.optimal) return { tone: "good", text: "No solution has fewer moves." };
    if (solution.status === "found")
      return {
        tone: "caution",
        text: "Perhaps not the fewest moves: this method makes no such promise.",
      };
    if (solution.status === "unreachable") {
      return {
        tone: "bad",
        text: "No solution: sliding reaches only half of all boards, and the goal is in the other half. Swap any two tiles to change that.",
      };
    }
    const limit = solution.reason === "memory" ? "memory" : "time";
    return {
      tone: "caution",
      text: `Stopped at the ${limit} limit. Try a stronger heuristic, or Any solution.`,
    };
  }
}
