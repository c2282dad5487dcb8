// The parts of the browser that the runtime drives: the canvas, its events and the task queue.
import type { Engine, Point } from './engine';
import { Failure, unsupported } from './failure';
import { round } from './values';

export function isHidden(): boolean {
  return globalThis.document?.hidden === true;
}

/** Lets pending promises and messages run. Unlike a timer, it is not slowed in a background tab. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    if (typeof MessageChannel === 'undefined') return void setTimeout(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(0);
  });
}

export function canvasOf(engine: Engine, purpose: string): HTMLCanvasElement {
  const canvas = engine.canvas?.();
  if (!canvas) throw unsupported(`${purpose}, which needs a canvas in a browser`);
  return canvas;
}

export function locate(engine: Engine, place: string | number[]): Point {
  const canvas = canvasOf(engine, 'input');
  const { width, height } = canvas.getBoundingClientRect();
  let point = engine.locate?.(place);
  if (!point) {
    if (typeof place === 'string') throw unsupported('nodes as targets: give [x,y]');
    const [x = 0, y = 0] = place;
    point = [(x / canvas.width) * width, (y / canvas.height) * height];
  }
  const [x, y] = point;
  if (x >= 0 && x <= width && y >= 0 && y <= height) return point;
  throw new Failure('INVALID_VALUE', `${JSON.stringify(place)} is off the screen.`, 'game_query screenshot');
}

/** The point, or with a gap in the game's units two side by side around it. */
export function spread(engine: Engine, [x, y]: Point, gap?: number): Point[] {
  if (gap === undefined) return [[x, y]];
  const canvas = canvasOf(engine, 'input');
  const { width } = canvas.getBoundingClientRect();
  const half = (gap * width) / (engine.view?.()[0] ?? canvas.width) / 2;
  if (x < half || x + half > width)
    throw new Failure('INVALID_VALUE', `A gap of ${gap} there is off the screen.`, 'game_query screenshot');
  return [x - half, x + half].map((side) => [side, y]);
}

/** Worked out for each event, since a press gives the canvas the focus, which may scroll the page. */
function clientPoint(canvas: HTMLCanvasElement, [x, y]: Point): Point {
  const { left, bottom } = canvas.getBoundingClientRect();
  return [Math.round(left + x), Math.round(bottom - y)];
}

/** An HTML element that lies over the canvas at a point, and would take a person's tap. */
export function coverAt(canvas: HTMLCanvasElement, at: Point): string | undefined {
  const top = document.elementFromPoint(...clientPoint(canvas, at));
  if (!top || top.contains(canvas)) return undefined;
  return `<${top.localName}${top.id && `#${top.id}`}>`;
}

/** A mouse event's `button`, and its `buttons` while that is held. */
const BUTTONS = { none: [0, 0], left: [0, 1], middle: [1, 4], right: [2, 2] } as const;

/** Engines turn mouse events into touches. Pointer events go first, as they do from a real mouse. */
export function sendPointer(
  canvas: HTMLCanvasElement,
  kind: 'down' | 'move' | 'up',
  at: Point,
  from: Point,
  pressed: keyof typeof BUTTONS = 'left',
): void {
  const [button, buttons] = BUTTONS[pressed];
  const [clientX, clientY] = clientPoint(canvas, at);
  const init = {
    bubbles: true,
    cancelable: true,
    clientX,
    clientY,
    movementX: at[0] - from[0],
    movementY: from[1] - at[1],
    button: kind === 'move' ? 0 : button,
    buttons: kind === 'up' ? 0 : buttons,
  };
  canvas.dispatchEvent(
    new PointerEvent(`pointer${kind}`, { ...init, pointerId: 1, pointerType: 'mouse', isPrimary: true }),
  );
  send(canvas, new MouseEvent(`mouse${kind}`, init));
  if (kind === 'up') canvas.dispatchEvent(new MouseEvent(button ? 'auxclick' : 'click', init));
}

/** The fingers that are down. */
const touches = new Map<number, object>();

/** A plain event with a touch event's fields, as most desktop browsers cannot make a real one. */
export function sendTouches(
  engine: Engine,
  kind: 'down' | 'move' | 'up',
  fingers: number[],
  at: Point[],
): void {
  const canvas = canvasOf(engine, 'input');
  const changedTouches = fingers.map((identifier, index) => {
    const [clientX, clientY] = clientPoint(canvas, at[index] as Point);
    const touch = { identifier, clientX, clientY };
    if (kind === 'up') touches.delete(identifier);
    else touches.set(identifier, touch);
    return touch;
  });
  const type = `touch${{ down: 'start', move: 'move', up: 'end' }[kind]}`;
  const event = new Event(type, { bubbles: true, cancelable: true });
  engine.listenToTouches?.();
  send(canvas, Object.assign(event, { changedTouches, touches: Array.from(touches.values()) }));
}

/** On the web, an EditBox that is being edited is an HTML field over the canvas. */
function focusedField(): HTMLInputElement | null {
  const field = document.activeElement;
  return field?.matches('input,textarea') ? (field as HTMLInputElement) : null;
}

/** A browser sends no `blur` while another program has the focus, and an EditBox ends on nothing else. */
function send(target: HTMLElement, event: Event): void {
  const field = focusedField();
  target.dispatchEvent(event);
  if (field !== focusedField() && !document.hasFocus()) field?.dispatchEvent(new Event('blur'));
}

/** Gives what the field holds afterwards, which its length limit may have cut. */
export function sendText(text: string): string {
  const field = focusedField();
  if (!field) throw new Failure('INVALID_VALUE', 'Tap an EditBox before text.');
  field.value = text;
  field.dispatchEvent(new Event('input'));
  return field.value;
}

export function sendKey(
  canvas: HTMLCanvasElement,
  kind: 'down' | 'up',
  code: string,
  repeat: boolean = false,
): void {
  const key = code === 'Space' ? ' ' : (/^(?:Key|Digit)(.)$/.exec(code)?.[1]?.toLowerCase() ?? code);
  // An EditBox knows Enter by its old number.
  const keyCode = code === 'Enter' ? 13 : 0;
  send(
    (keyCode && focusedField()) || canvas,
    new KeyboardEvent(`key${kind}`, { bubbles: true, cancelable: true, code, key, keyCode, repeat }),
  );
}

export function screenshot(
  engine: Engine,
  maxWidth: number = 960,
): { size: Point; view: number[]; image: string } {
  const canvas = canvasOf(engine, 'screenshots');
  const copy = document.createElement('canvas');
  copy.width = Math.min(maxWidth, canvas.width);
  copy.height = Math.max(1, Math.round((canvas.height * copy.width) / canvas.width));
  // WebGL drops its pixels once they are shown, so the copy must follow a draw in the same task.
  engine.draw?.();
  copy.getContext('2d')?.drawImage(canvas, 0, 0, copy.width, copy.height);
  return {
    size: [copy.width, copy.height],
    view: (engine.view?.() ?? [canvas.width, canvas.height]).map(round),
    image: copy.toDataURL('image/png').replace(/^[^,]*,/, ''),
  };
}
