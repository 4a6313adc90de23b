// A unit walks round the walls that you place. From the repository: npm install && npx vite examples/web

import Phaser from "phaser";
import { Grid } from "waystar/grid";

const [COLUMNS, ROWS, TILE] = [20, 12, 32];
const grid = new Grid(COLUMNS, ROWS);
grid.fill([9, 0], [9, 8], Infinity);
const status = /** @type {HTMLElement} */ (document.querySelector("#status"));

/** @param {number} cell */
const pixel = (cell) => (cell + 0.5) * TILE;

class Field extends Phaser.Scene {
  /** The cell that the unit is on, or is stepping into. */
  cell = [2, 2];
  goal = [2, 2];
  isWalking = false;

  create() {
    const ground = this.add.graphics();
    const unit = this.add.circle(pixel(this.cell[0]), pixel(this.cell[1]), TILE * 0.35, 0x0072b2);
    this.input.mouse?.disableContextMenu();
    this.input.on("pointerdown", (/** @type {Phaser.Input.Pointer} */ pointer) => {
      const cell = [Math.floor(pointer.x / TILE), Math.floor(pointer.y / TILE)];
      if (!pointer.rightButtonDown() && !pointer.event.shiftKey) this.goal = cell;
      else if (String(cell) !== String(this.cell))
        grid.set(cell, grid.canStand(cell) ? Infinity : 1);
      if (!this.isWalking) this.step(unit, ground);
    });
    this.step(unit, ground);
  }

  /** A path takes microseconds, so the unit plans anew at every step.
   * @param {Phaser.GameObjects.Arc} unit
   * @param {Phaser.GameObjects.Graphics} ground
   */
  step(unit, ground) {
    const { path, cost } = grid.findPath(this.cell, this.goal, { nearest: true });
    ground.clear().fillStyle(0x343b49);
    grid.standingRoom().forEach((fits, at) => {
      if (!fits)
        ground.fillRect((at % COLUMNS) * TILE, Math.floor(at / COLUMNS) * TILE, TILE, TILE);
    });
    for (const [x, y] of path) ground.fillStyle(0xd55e00).fillCircle(pixel(x), pixel(y), 4);
    this.isWalking = path.length > 1;
    status.textContent = this.isWalking ? `${cost?.toFixed(1)} to go` : `At ${this.cell}`;
    if (!this.isWalking) return;
    const [x, y] = (this.cell = path[1]);
    const onComplete = () => this.step(unit, ground);
    this.tweens.add({ targets: unit, x: pixel(x), y: pixel(y), duration: 90, onComplete });
  }
}

const size = { width: COLUMNS * TILE, height: ROWS * TILE };
new Phaser.Game({
  type: Phaser.CANVAS,
  parent: "game",
  backgroundColor: "#f4f1e8",
  scene: Field,
  ...size,
});
