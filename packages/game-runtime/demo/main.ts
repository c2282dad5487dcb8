// A game with no engine: the adapter below is all that the runtime needs to pause, step and replay it.
import { connect, defineTool } from '../src';
import { draw, HEIGHT, newWorld, update, WIDTH } from './world';

/** Filled in when the page is bundled. */
declare const MANAGER_PORT: number;

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
const pauseSign = document.querySelector('[role=status]') as HTMLElement;
const keys = new Set<string>();
/** Those of `keys` that a person holds, and not an agent. */
const personsKeys = new Set<string>();
let world = newWorld();
let held = false;
let lastTime = 0;

function step(seconds: number): boolean {
  update(world, keys, seconds);
  draw(world, pen);
  return true;
}

function loop(time: number): void {
  // A tool may move the player during a pause.
  if (held) draw(world, pen);
  else step(Math.min(0.1, (time - lastTime) / 1000));
  lastTime = time;
  requestAnimationFrame(loop);
}

function release(code: string): void {
  keys.delete(code);
  personsKeys.delete(code);
}

addEventListener('keydown', (event) => {
  keys.add(event.code);
  if (event.isTrusted) personsKeys.add(event.code);
  if (event.code.startsWith('Arrow')) event.preventDefault();
});
addEventListener('keyup', ({ code }) => release(code));
// A key that is let go in another window sends no keyup here.
addEventListener('blur', () => personsKeys.forEach(release));
canvas.addEventListener('mousedown', ({ clientX, clientY }) => {
  const { left, bottom, width, height } = canvas.getBoundingClientRect();
  world.goal = { x: ((clientX - left) / width) * WIDTH, y: ((bottom - clientY) / height) * HEIGHT };
});
requestAnimationFrame(loop);

defineTool({
  name: 'get_player_position',
  description: 'Where the player is, in pixels from the bottom left.',
  run: () => world.player,
});

defineTool({
  name: 'move_player',
  description: 'Puts the player at a position.',
  input: {
    type: 'object',
    properties: {
      x: { type: 'number', minimum: 0, maximum: WIDTH },
      y: { type: 'number', minimum: 0, maximum: HEIGHT },
      z: { type: 'number' },
    },
    required: ['x', 'y'],
  },
  run({ x, y, z = 0 }) {
    world.goal = undefined;
    return Object.assign(world.player, { x, y, z });
  },
});

defineTool({
  name: 'get_player_info',
  description: "The player's position and score, and the coins that are left.",
  run: () => ({ name: 'Player', position: world.player, score: world.score, coins: world.coins }),
});

connect({
  port: MANAGER_PORT,
  engine: {
    step,
    canvas: () => canvas,
    draw: () => draw(world, pen),
    hold(value) {
      held = value;
      pauseSign.hidden = !value;
    },
    restart(_scene, beforeStart) {
      beforeStart();
      world = newWorld();
    },
  },
});
