export type Point = [x: number, y: number];

/** What a pointer event reached. */
export interface Hit {
  /** The path of the node that took the press. */
  hit?: string;
  /** Its id, when other nodes have that path too. */
  id?: string;
  /** A button fired. */
  clicked?: true;
  /** The press was aimed at a node and reached neither it nor a part of it. */
  missed?: true;
}

/** What the core needs from a game engine. Only `hold` and `step` are needed for `play`. */
export interface Engine {
  /** Stops the game's own loop, or lets it run again. */
  hold(held: boolean): void;
  /** Runs and draws one frame. False when the game has paused itself, so that nothing ran. */
  step(seconds: number): boolean | undefined;
  /** Takes input events, and is what a screenshot shows. */
  canvas?(): HTMLCanvasElement | undefined;
  /** Loads a scene afresh, calling `beforeStart` just before any of its logic runs. */
  restart?(scene: string | undefined, beforeStart: () => void): Promise<void> | void;
  scene?(): string | undefined;
  /** Called once. Call `changed` when a scene has started; the game is announced after the first. */
  attach?(changed: () => void): void;
  /** Ends a pause that the game made itself. */
  resume?(): void;
  /** Draws the present state without running logic, for a canvas that does not keep its pixels. */
  draw?(): void;
  /** Called before frames are stepped. Returns a function to call after the last. */
  beginStepping?(): () => void;
  /** While this is true the next frame waits, so that loading takes no game time. */
  loading?(): boolean;
  /** The canvas's size in the coordinates that `locate` takes. Its pixels by default. */
  view?(): Point;
  /** A node or a point, in CSS pixels from the canvas's bottom left. By default, points are canvas pixels. */
  locate?(place: string | number[]): Point;
  /** Called before each touch event, for an engine that listens to none on a desktop. */
  listenToTouches?(): void;
  /** Tells what the events that `send` dispatches reach. */
  observe?(send: () => void, aimedAt?: string): Hit;
  /** A node's value for a watch, such as `['Label', 'string']`. */
  read?(node: string, path: string[]): unknown;
  /** A short stand-in for one of the engine's objects, or undefined. */
  simplify?(value: object): unknown;
  /** Further commands, by action name. */
  commands?: Record<string, (input: never) => string | object>;
}
