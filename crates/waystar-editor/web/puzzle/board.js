// Boards, and a view of one whose tiles slide.

import { make } from "../dom.js";

/** @typedef {{width: number, height: number, tiles: number[]}} Board Row by row; 0 is the blank. */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @param {number} width @param {number} height @returns {Board} */
export function ordered(width, height) {
  const count = width * height;
  return { width, height, tiles: Array.from({ length: count }, (_, index) => (index + 1) % count) };
}

/** As the command writes it. @param {Board} board */
export function toText({ width, height, tiles }) {
  const row = (/** @type {number} */ y) =>
    tiles.slice(y * width, (y + 1) * width).map((tile) => tile || "_");
  return Array.from({ length: height }, (_, y) => row(y).join(" ")).join(" / ");
}

/** The tile at an offset from the blank, if the board reaches there.
 * @param {Board} board
 * @param {number[]} offset
 */
function beside({ width, height, tiles }, [across, down]) {
  const blank = tiles.indexOf(0);
  const [x, y] = [(blank % width) + across, Math.floor(blank / width) + down];
  return x >= 0 && y >= 0 && x < width && y < height ? [tiles[y * width + x]] : [];
}

/** @param {Board} board */
export function movable(board) {
  return Object.values(ARROWS).flatMap((offset) => beside(board, offset));
}

/** The board after these tiles have slid, in turn. @param {Board} board @param {number[]} moves */
export function after(board, moves) {
  const tiles = [...board.tiles];
  let blank = tiles.indexOf(0);
  for (const tile of moves) {
    const from = tiles.indexOf(tile);
    [tiles[blank], tiles[from], blank] = [tile, 0, from];
  }
  return { ...board, tiles };
}

/** Some random slides, none of which takes back the last. @param {Board} board @param {number} slides */
export function scrambled(board, slides) {
  for (let last = 0; slides > 0; slides--) {
    const choices = movable(board).filter((tile) => tile !== last);
    last = choices[Math.floor(Math.random() * choices.length)];
    board = after(board, [last]);
  }
  return board;
}

export class BoardView {
  /** The button of tile 1 comes first. @type {HTMLButtonElement[]} */
  #buttons = [];
  #board = ordered(2, 2);

  /** @param {HTMLElement} element @param {(board: Board) => void} onSlide */
  constructor(element, onSlide) {
    this.element = element;
    this.slide = (/** @type {number} */ tile) => {
      if (movable(this.#board).includes(tile)) onSlide(after(this.#board, [tile]));
    };
    element.onkeydown = (event) => {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      beside(this.#board, ARROWS[event.key]).forEach(this.slide);
    };
  }

  /** @param {Board} board @param {Board} [goal] Tiles that are where it has them are marked. */
  show(board, goal) {
    const { width, height, tiles } = (this.#board = board);
    if (this.#buttons.length !== tiles.length - 1) {
      this.#buttons = tiles
        .slice(1)
        .map((_, index) =>
          make(
            "button",
            { type: "button", tabIndex: -1, onclick: () => this.slide(index + 1) },
            String(index + 1),
          ),
        );
      this.element.replaceChildren(...this.#buttons);
    }
    this.element.style.setProperty("--width", String(width));
    this.element.style.setProperty("--height", String(height));
    const free = movable(board);
    tiles.forEach((tile, place) => {
      const button = this.#buttons[tile - 1];
      if (!button) return;
      button.style.translate = `${(place % width) * 100}% ${Math.floor(place / width) * 100}%`;
      button.classList.toggle("home", !goal || goal.tiles[place] === tile);
      button.ariaDisabled = String(!free.includes(tile));
    });
  }
}
