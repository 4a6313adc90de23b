// Play, pause, step, scrub and speed, for anything that happens in numbered steps.

import { enable, find, setText, stamp } from "./dom.js";
import { clamp } from "./surface.js";
import { number } from "./words.js";

/** At the middle of the speed control, a whole recording takes about this many seconds. */
const USUAL_SECONDS = 4;

export class Transport {
  step = 0;
  total = 0;
  isPlaying = false;
  /** Called after each change of step. @type {(cause: "playing" | "user") => void} */
  onStep = () => {};
  /** Called when playing reaches the end. */
  onEnd = () => {};
  #frame = 0;

  /**
   * @param {HTMLElement} place
   * @param {string} unit What one step is called.
   * @param {(total: number) => number} [usualRate] Steps a second at the middle speed.
   */
  constructor(place, unit, usualRate = (total) => Math.max(4, total / USUAL_SECONDS)) {
    const bar = stamp("#transport");
    place.append(bar);
    this.unit = unit;
    this.usualRate = usualRate;
    this.button = (/** @type {string} */ name) => find(`.${name}`, HTMLButtonElement, bar);
    this.scrub = find(".scrub", HTMLInputElement, bar);
    this.speed = find(".speed input", HTMLInputElement, bar);
    this.position = find(".position", HTMLElement, bar);
    this.rateLabel = find(".rate", HTMLElement, bar);
    this.scrub.ariaLabel = unit;
    this.button("first").onclick = () => this.seek(0);
    this.button("back").onclick = () => this.seek(this.step - 1);
    this.button("play").onclick = () => this.toggle();
    this.button("forward").onclick = () => this.seek(this.step + 1);
    this.button("last").onclick = () => this.seek(this.total);
    this.scrub.oninput = () => this.seek(this.scrub.valueAsNumber);
    this.speed.oninput = () => this.#show();
    this.#show();
  }

  /** Stands ready at `step` of a new recording. @param {number} total @param {number} step */
  load(total, step) {
    this.total = total;
    this.step = clamp(step, 0, total);
    this.pause();
  }

  /** @param {number} step */
  seek(step) {
    this.load(this.total, step);
    this.onStep("user");
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.isPlaying = false;
    this.#show();
  }

  toggle() {
    if (this.isPlaying) this.pause();
    else this.play();
  }

  play() {
    this.load(this.total, this.step === this.total ? 0 : this.step);
    this.isPlaying = true;
    let [reached, then] = [this.step, performance.now()];
    const advance = () => {
      // A tab that was hidden goes on from where it was.
      const now = performance.now();
      reached += (Math.min(now - then, 250) / 1000) * this.#rate();
      then = now;
      this.step = Math.min(this.total, Math.floor(reached));
      this.isPlaying = this.step < this.total;
      this.#show();
      this.onStep("playing");
      if (this.isPlaying) this.#frame = requestAnimationFrame(advance);
      else this.onEnd();
    };
    advance();
  }

  /** Obeys a shortcut, and says whether the key was one. @param {string} key */
  obey(key) {
    const name = { p: "play", ",": "back", ".": "forward", "<": "first", ">": "last" }[key];
    if (name) this.button(name).click();
    return name !== undefined;
  }

  /** From one step a second, through the usual rate, to eight times that. */
  #rate() {
    const [share, usual] = [this.speed.valueAsNumber / 50, this.usualRate(this.total)];
    return share <= 1 ? usual ** share : usual * 8 ** (share - 1);
  }

  #show() {
    const { scrub, step, total } = this;
    scrub.max = String(total);
    scrub.valueAsNumber = step;
    setText(this.position, `${this.unit} ${number(step)} of ${number(total)}`);
    setText(this.rateLabel, `${number(Math.round(this.#rate()))}/s`);
    const play = this.button("play");
    play.ariaLabel = this.isPlaying ? "Pause" : "Play";
    play.classList.toggle("playing", this.isPlaying);
    for (const name of ["first", "back", "play", "forward", "last"]) {
      enable(this.button(name), total > 0);
    }
    scrub.disabled = total === 0;
  }
}
