// The puzzle tab.

import { find, make, setText, showFacts } from "../dom.js";
import { ask } from "../engine.js";
import { fillMethod, onValidChange, valueOf } from "../fields.js";
import { History } from "../history.js";
import { recall } from "../keep.js";
import { attempt, dismiss, report } from "../notice.js";
import { Transport } from "../transport.js";
import { ALGORITHMS, count, duration, number, showJudgement } from "../words.js";
import { BoardView, after, scrambled, toText } from "./board.js";
import { BoardsForm } from "./form.js";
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
const MOST_MOVES_LISTED = 200;

export async function startPuzzle() {
  const kept = await recall("puzzle");
  /** The first release kept the setup alone, with no history. @type {Setup} */
  const setup = kept?.value.state ?? kept?.value ?? TEXTBOOK;
  const work = new History("puzzle", setup, ({ start }) => toText(start));
  if (kept) work.resume(kept);
  return new PuzzleTab(work);
}

class PuzzleTab {
  /** @type {Solution | undefined} */
  #solution;
  /** @type {AbortController | undefined} */
  #solving;
  #method = find("#method-form", HTMLFormElement);
  #startView = new BoardView(find("#start-board"), (start) => this.#change({ start }));
  #goalView = new BoardView(find("#goal-board"), (goal) => this.#change({ goal }));
  #tree = new TreeView(find("#tree", HTMLCanvasElement));
  #replay = new Transport(find("#replay"), "Move", (total) => Math.max(3, total / 20));
  #growth = new Transport(find("#tree-transport"), "Step", (total) => Math.max(2, total / 8));

  /** @param {History<Setup>} work */
  constructor(work) {
    this.work = work;
    this.boards = new BoardsForm(work, () => this.#reset());
    work.onChange = (before) => {
      this.boards.forgetFaults(before);
      dismiss();
      this.#reset();
    };
    this.#replay.onStep = () => this.#showMove();
    this.#growth.onStep = () => this.#tree.show(this.#growth.step);
    onValidChange(this.#method, (input) => {
      this.#change({ method: { ...this.setup.method, [input.name]: valueOf(input) } });
    });
    const { surface } = this.#tree;
    for (const [id, action] of Object.entries({
      solve: () => this.#solve(this.setup.method),
      "solve-fast": () => this.#solve(null),
      stop: () => this.#reset(),
      shuffle: () => attempt("puzzle", () => this.#shuffle()),
      scramble: () => this.#change({ start: scrambled(this.setup.goal, 8) }),
      textbook: () => this.#change(structuredClone(TEXTBOOK)),
      "tree-in": () => surface.zoom(1.5),
      "tree-out": () => surface.zoom(1 / 1.5),
      "tree-fit": () => surface.camera.fit(),
    })) {
      find(`#${id}`).onclick = action;
    }
    this.#show();
    work.save();
  }

  get setup() {
    return this.work.state;
  }

  /** @param {Setup} setup */
  resume(setup) {
    this.#change(setup);
  }

  /** Obeys a shortcut, and says whether the key was one. @param {string} key */
  obey(key) {
    const button = { f: "solve", "+": "tree-in", "=": "tree-in", "-": "tree-out", 0: "tree-fit" }[
      key
    ];
    if (button) find(`#${button}`).click();
    return button !== undefined || this.#replay.obey(key);
  }

  /** @param {Partial<Setup>} change */
  #change(change) {
    this.work.commit(change);
  }

  /** Drops the solution, or the search for it. */
  #reset() {
    this.#solving?.abort();
    this.#solving = this.#solution = undefined;
    this.#show();
  }

  async #shuffle() {
    const [{ goal }, [seed]] = [this.setup, crypto.getRandomValues(new Uint32Array(1))];
    const { head } = await ask({ ask: "shuffle", goal, seed });
    if (goal === this.setup.goal) this.#change({ start: head });
  }

  /** @param {Method | null} method */
  async #solve(method) {
    if (!(await this.boards.areValid())) return;
    dismiss();
    this.#reset();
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
    const [{ goal, method }, solution] = [this.setup, this.#solution];
    this.boards.show();
    fillMethod(this.#method, method);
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
      ["Expanded", solution ? number(solution.expanded ?? 0) : "–"],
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
    if (this.boards.fault) return { tone: "bad", text: this.boards.fault };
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
