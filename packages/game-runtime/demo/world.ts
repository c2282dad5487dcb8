// The demo's rules and picture. Positions are in pixels from the bottom left.
export interface Point {
  x: number;
  y: number;
}

export interface World {
  player: Point & { z: number };
  coins: Point[];
  score: number;
  /** Where a click sent the player. */
  goal?: Point;
}

export const WIDTH = 640;
export const HEIGHT = 400;
const SPEED = 240;
const REACH = 24;
const MARGIN = 40;

export function newWorld(): World {
  const anywhere = (size: number): number => Math.round(MARGIN + Math.random() * (size - 2 * MARGIN));
  const scattered = Array.from({ length: 4 }, () => ({ x: anywhere(WIDTH), y: anywhere(HEIGHT) }));
  return { player: { x: 80, y: 200, z: 0 }, coins: [{ x: 320, y: 200 }, ...scattered], score: 0 };
}

export function update(world: World, keys: ReadonlySet<string>, seconds: number): void {
  const { player } = world;
  const pull = (more: string, less: string): number => Number(keys.has(more)) - Number(keys.has(less));
  const steer = { x: pull('ArrowRight', 'ArrowLeft'), y: pull('ArrowUp', 'ArrowDown') };
  if (steer.x || steer.y) world.goal = undefined;
  const way = world.goal ? { x: world.goal.x - player.x, y: world.goal.y - player.y } : steer;
  const distance = Math.hypot(way.x, way.y);
  if (distance > 0) {
    const stride = world.goal ? Math.min(distance, SPEED * seconds) : SPEED * seconds;
    player.x = Math.max(0, Math.min(WIDTH, player.x + (way.x / distance) * stride));
    player.y = Math.max(0, Math.min(HEIGHT, player.y + (way.y / distance) * stride));
  }
  const left = world.coins.filter(({ x, y }) => Math.hypot(x - player.x, y - player.y) > REACH);
  world.score += world.coins.length - left.length;
  world.coins = left;
}

export function draw({ player, coins, score }: World, pen: CanvasRenderingContext2D): void {
  const disc = ({ x, y }: Point, radius: number, colour: string): void => {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.arc(x, HEIGHT - y, radius, 0, 2 * Math.PI);
    pen.fill();
  };
  pen.fillStyle = '#24513a';
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  for (const coin of coins) disc(coin, 10, '#ffd23f');
  disc(player, 16, '#5ab8ff');
  for (const side of [-6, 6]) disc({ x: player.x + side, y: player.y + 4 }, 3, '#10161f');
  pen.fillStyle = '#ffffff';
  pen.font = '20px sans-serif';
  pen.fillText(coins.length > 0 ? `Coins: ${score}` : 'You found them all!', 16, 30);
}
