// A canvas that can be zoomed and panned, by mouse, touch and keyboard.

/** @typedef {{x: number, y: number}} Point */

/** The way that each arrow key points. @type {Record<string, number[]>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** What part of a drawing is in view. Surfaces of one size that share a camera move together. */
export class Camera {
  /** Pixels for each unit of the drawing. */
  scale = 1;
  /** The point of the drawing in the middle of the view. */
  centre = { x: 0, y: 0 };
  /** The size of the drawing. */
  extent = { width: 1, height: 1 };
  /** The pixels left free on each side when all of it is in view. */
  margin = { x: 10, y: 10 };
  /** Until the user moves the camera, it keeps the whole drawing in view. */
  isFitting = true;

  /** @param {number} largestScale @param {() => void} onMove */
  constructor(largestScale, onMove) {
    this.largestScale = largestScale;
    this.onMove = onMove;
  }

  fit() {
    this.isFitting = true;
    this.onMove();
  }

  /** @param {Point} centre @param {number} [scale] */
  moveTo({ x, y }, scale = this.scale) {
    const { width, height } = this.extent;
    this.centre = { x: clamp(x, 0, width), y: clamp(y, 0, height) };
    this.scale = scale;
    this.isFitting = false;
    this.onMove();
  }
}

/** @param {number} value @param {number} least @param {number} most */
export function clamp(value, least, most) {
  return Math.min(most, Math.max(least, value));
}

function canScroll() {
  const { scrollHeight, clientHeight } = document.documentElement;
  return scrollHeight > clientHeight;
}

/**
 * What a press goes on to do.
 * @typedef {object} Drag
 * @property {(point: Point) => void} move
 * @property {() => void} end
 * @property {() => void} cancel
 * @property {boolean} isEager Whether to hear of each move at once, and not just before a frame.
 */

/** A finger that rests this long before it moves is not scrolling the page. */
const HOLD_MILLISECONDS = 250;
const SLOP_PIXELS = 6;

export class Surface {
  width = 1;
  height = 1;
  /** Starts a drag, or gives nothing to let the press pan.
   * @type {(point: Point, event: PointerEvent) => Drag | undefined} */
  onPress = () => undefined;
  /** @type {(point: Point | undefined) => void} */
  onHover = () => {};
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  /** @type {Drag | undefined} */
  #drag;
  /** Where and when a finger came down, until it is clear whether it means to scroll the page.
   * @type {Point & {time: number} | undefined} */
  #undecided;

  /** @param {HTMLCanvasElement} canvas @param {Camera} camera */
  constructor(canvas, camera) {
    this.canvas = canvas;
    this.camera = camera;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width === 0) return;
      ({ width: this.width, height: this.height } = contentRect);
      camera.onMove();
    }).observe(canvas);
    canvas.onpointerdown = (event) => this.#press(event);
    canvas.onpointermove = (event) => this.#move(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => this.#release(event);
    const keepTouch = (/** @type {TouchEvent} */ event) => {
      if (this.#pointers.size > 0 && !this.#undecided && event.cancelable) event.preventDefault();
    };
    canvas.addEventListener("touchmove", keepTouch, { passive: false });
    canvas.addEventListener("pointerrawupdate", (event) => {
      if (!this.#drag?.isEager) return;
      this.#drag.move(this.toDrawing(this.#locate(/** @type {PointerEvent} */ (event))));
    });
    canvas.onpointerleave = () => this.onHover(undefined);
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  /** Clears the canvas, and gives its context, which then counts in CSS pixels. */
  begin() {
    const { canvas, camera, context } = this;
    const ratio = devicePixelRatio;
    const [width, height] = [Math.round(this.width * ratio), Math.round(this.height * ratio)];
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    if (camera.isFitting) {
      camera.scale = this.fittingScale();
      camera.centre = { x: camera.extent.width / 2, y: camera.extent.height / 2 };
    }
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    context.clearRect(0, 0, this.width, this.height);
    return context;
  }

  fittingScale() {
    const { extent, margin, largestScale } = this.camera;
    const across = Math.max(1, this.width - 2 * margin.x) / extent.width;
    const down = Math.max(1, this.height - 2 * margin.y) / extent.height;
    return Math.min(across, down, largestScale);
  }

  /** @param {Point} point */
  toScreen({ x, y }) {
    const { centre, scale } = this.camera;
    return {
      x: (x - centre.x) * scale + this.width / 2,
      y: (y - centre.y) * scale + this.height / 2,
    };
  }

  /** @param {Point} point */
  toDrawing({ x, y }) {
    const { centre, scale } = this.camera;
    return {
      x: (x - this.width / 2) / scale + centre.x,
      y: (y - this.height / 2) / scale + centre.y,
    };
  }

  /** @param {number} factor @param {Point} [fixed] The point of the drawing that stays put. */
  zoom(factor, fixed = this.camera.centre) {
    const { camera } = this;
    const scale = clamp(camera.scale * factor, this.fittingScale() / 2, camera.largestScale);
    const share = camera.scale / scale;
    const x = fixed.x + (camera.centre.x - fixed.x) * share;
    camera.moveTo({ x, y: fixed.y + (camera.centre.y - fixed.y) * share }, scale);
  }

  /** Pans just enough to show a point.
   * @param {Point} point
   * @param {number} room How much of the drawing to show around it.
   */
  reveal({ x, y }, room) {
    const { centre, scale, isFitting } = this.camera;
    const [across, down] = [this.width, this.height].map((side) =>
      Math.max(0, side / 2 / scale - room),
    );
    const wanted = {
      x: clamp(centre.x, x - across, x + across),
      y: clamp(centre.y, y - down, y + down),
    };
    if (!isFitting && (wanted.x !== centre.x || wanted.y !== centre.y)) this.camera.moveTo(wanted);
  }

  /** @param {MouseEvent} event */
  #locate({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const point = this.#locate(event);
    this.canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, point);
    // A second finger means that the first was the start of a pinch.
    this.#drag?.cancel();
    const isForTool = this.#pointers.size === 1 && event.button !== 1;
    this.#drag = isForTool ? this.onPress(this.toDrawing(point), event) : undefined;
    const isOurs = this.#drag ? this.#drag.isEager : !this.camera.isFitting;
    const mayScroll = isForTool && event.pointerType === "touch" && !isOurs && canScroll();
    this.#undecided = mayScroll ? { ...point, time: event.timeStamp } : undefined;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [before, point] = [this.#pointers.get(event.pointerId), this.#locate(event)];
    if (this.#undecided) {
      const { x, y, time } = this.#undecided;
      const [across, down] = [Math.abs(point.x - x), Math.abs(point.y - y)];
      if (Math.max(across, down) < SLOP_PIXELS) return;
      if (down > across && event.timeStamp - time < HOLD_MILLISECONDS) return this.#release(event);
      this.#undecided = undefined;
    }
    if (before) this.#pointers.set(event.pointerId, point);
    if (this.#drag) this.#drag.move(this.toDrawing(point));
    else if (before) this.#pan(before, point);
    this.onHover(this.toDrawing(point));
  }

  /** @param {Point} from @param {Point} to */
  #pan(from, to) {
    const other = [...this.#pointers.values()].find((point) => point !== to);
    if (other) {
      const span = (/** @type {Point} */ { x, y }) => Math.hypot(x - other.x, y - other.y) || 1;
      const middle = { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 };
      this.zoom(span(to) / span(from), this.toDrawing(middle));
    }
    const { centre, scale } = this.camera;
    const pace = 1 / scale / this.#pointers.size;
    this.camera.moveTo({
      x: centre.x - (to.x - from.x) * pace,
      y: centre.y - (to.y - from.y) * pace,
    });
  }

  /** @param {PointerEvent} event */
  #release(event) {
    this.#pointers.delete(event.pointerId);
    if (event.type === "pointerup") this.#drag?.end();
    else this.#drag?.cancel();
    this.#drag = this.#undecided = undefined;
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a touchpad arrives as small turns of the wheel with Ctrl.
    const amount = clamp(pixels * (event.ctrlKey ? 0.01 : 0.002), -0.5, 0.5);
    this.zoom(Math.exp(-amount), this.toDrawing(this.#locate(event)));
  }
}
