import { copyFileSync, existsSync, readdirSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { allNodes, textOf, write } from '../test-support/documents';
import { GAMES } from '../test-support/games';
import { inProcess } from '../test-support/in-process';
import { copyFolder, removeScratchFolders, scratchFolder } from '../test-support/projects';
import { serve } from '../test-support/serve';
import { overEachTransport, type Transports, transportRow } from './actions';
import { addHistory, callsOf, headlessCalls, type Variants, variantsFor } from './calls';
import { median, type Suite } from './row';
import { restorerOf } from './timing';

/** A scratch copy, without its history. */
export function copyGame(game: string): string {
  const root = scratchFolder();
  for (const entry of readdirSync(join(GAMES, game), { withFileTypes: true }))
    if (entry.name !== '.git')
      (entry.isDirectory() ? copyFolder : copyFileSync)(
        join(GAMES, game, entry.name),
        join(root, entry.name),
      );
  return root;
}

function largestFirst(root: string, ending: string): string[] {
  return readdirSync(join(root, 'assets'), { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith(ending) && existsSync(join(root, 'assets', `${path}.meta`)))
    .map((path) => ({ path, size: statSync(join(root, 'assets', path)).size }))
    .sort((a, b) => b.size - a.size)
    .map(({ path }) => `db://assets/${path.replaceAll(sep, '/')}`);
}

/** Aims each action at the game's largest scene, image and script. A node of the scene is made a prefab, to have an instance. */
async function variantsIn(root: string): Promise<Variants> {
  const agent = inProcess(root);
  const [[document = ''], [image = '', otherImage]] = [
    largestFirst(root, '.scene'),
    largestFirst(root, '.png'),
  ];
  const { scripts } = await agent.ok('scene_query.describe_class');
  const classes = await Promise.all(
    scripts.map((name: string) => agent.ok('scene_query.describe_class', { class: name })),
  );
  const script = largestFirst(root, '.ts').find((url) => classes.some((each) => each.script === url)) ?? '';
  const all = await allNodes(agent, document);
  const plain = all.filter(
    ({ path }) => !all.some((other) => other.prefab && `${path}/`.startsWith(`${other.path}/`)),
  );
  const holds = (parent: { path: string }): boolean =>
    all.some(({ path }) => path.startsWith(`${parent.path}/`));
  const [first, second] = plain.filter((each) => !holds(each)).reverse();
  const [node, instance, prefab] = [first.id, second.id, 'db://assets/Made.prefab'];
  for (const [action, args] of [
    ['prefab_edit.create', { node: instance, prefab }],
    ['scene_edit.batch', { ops: [{ op: 'set', node: instance, props: { active: !second.active } }] }],
  ] as const) {
    const { isError, text } = await write(agent, action, document, args);
    if (isError) throw new Error(text);
  }
  await addHistory(root, document);
  const move = { op: 'set', props: { position: [12, 34, 0] } };
  const args: Record<string, Record<string, unknown>> = {
    'scene_query.tree': { document },
    'scene_query.get': { document, node },
    'scene_query.find': { component: 'Label' },
    'scene_query.layout': { document },
    'scene_query.space': { document },
    'scene_query.stats': { document },
    'scene_query.picture': { document, painter: 'software' },
    'scene_query.overrides': { document, node: instance },
    'scene_edit.apply': { document, parent: '/', spec: { name: 'Play', template: 'Button' } },
    'scene_edit.batch': { document, ops: [{ ...move, node }] },
    'scene_edit.bulk': {
      find: { component: 'Label' },
      ops: [{ op: 'set', components: { Label: { isItalic: true } } }],
    },
    'prefab_edit.create': { document, node, prefab: 'db://assets/New.prefab' },
    'prefab_edit.apply': { document, node: instance },
    'prefab_edit.revert': { document, node: instance },
    'prefab_edit.unlink': { document, node: instance },
    'asset_query.info': { asset: image },
    'asset_query.read': { asset: script },
    'asset_query.dependencies': { asset: document },
    'asset_query.users': { asset: image },
    'asset_query.impact': { asset: largestFirst(root, '.prefab')[0] },
    'asset_edit.write': { asset: script, content: `${textOf(root, script)}\n// Changed.\n` },
    'asset_edit.import': { asset: 'db://assets/logo.png', source: image.slice('db://'.length) },
    'asset_edit.copy': { asset: image, to: 'db://assets/copy.png' },
    'asset_edit.move': { asset: image, to: 'db://assets/moved.png' },
    'asset_edit.delete': { asset: image, force: true },
    'asset_edit.configure': { asset: image, values: { flipVertical: true } },
    'asset_edit.create': { asset: 'db://assets/Made.mtl', values: { effect: 'standard' } },
    'project_edit.set_settings': { settings: { layers: { MADE: true } } },
    'project_edit.repair': { fix: 'asset', from: image, to: otherImage },
    'project_edit.rename': { class: classes.find((each) => each.script === script).class, to: 'Renamed' },
    'game_query.get': { node: all[0].name },
    'game_control.set': { node: all[0].name, props: { active: true } },
    'game_control.input': { inputs: [{ key: 'ArrowRight' }] },
    'game_control.play': { frames: 60 },
    'game_control.restart': {},
  };
  return {
    ...variantsFor(document),
    ...Object.fromEntries(Object.entries(args).map(([action, each]) => [action, { args: each }])),
    // A game may have a file that cannot be read, which this learns after its whole search.
    'asset_query.unused': { refusal: 'UNREADABLE_FILE' },
    'build_control.run': { args: {}, finish: ({ ok }) => ok('build_control.stop') },
  };
}

/** A browser takes seconds to start, so only this game is run. */
const PLAYED = 'MyCocosGame';
/** These need a game's own tool, and two of its colliders. The suite `engine` has them. */
const OF_ONE_GAME = ['game_control.call', 'game_query.explain_collision'];

async function timeGame(game: string, chosen: Parameters<Suite>[0]): Promise<Map<string, Transports>> {
  const root = copyGame(game);
  const variants = await variantsIn(root);
  const served = await serve(root);
  try {
    const calls = headlessCalls(variants, game === PLAYED).filter(chosen);
    const times = await overEachTransport(served, calls, restorerOf(root));
    const inGame = callsOf(
      ({ name, scope }) => scope === 'game' && !OF_ONE_GAME.includes(name),
      variants,
    ).filter(chosen);
    if (game !== PLAYED || inGame.length === 0) return times;
    await served.ok('build_control.run');
    return new Map([...times, ...(await overEachTransport(served, inGame))]);
  } finally {
    await served.close();
    removeScratchFolders();
  }
}

/** Each action that needs no editor, on each game of `COCOS_MCP_GAMES`. A row is of the game on which it is slowest. */
export const publicGameActions: Suite = async (chosen) => {
  if (!GAMES) console.log('The actions on public games: not run, as COCOS_MCP_GAMES is not set.');
  const games = GAMES ? readdirSync(GAMES).filter((game) => existsSync(join(GAMES, game, 'assets'))) : [];
  const byAction = new Map<string, (Transports & { game: string })[]>();
  for (const game of games) {
    for (const [name, times] of await timeGame(game, chosen))
      byAction.set(name, [...(byAction.get(name) ?? []), { ...times, game }]);
  }
  return [...byAction].map(([name, all]) => {
    const slowest = all.reduce((a, b) => (b.http > a.http ? b : a));
    const row = transportRow(`games: ${name}`, slowest);
    const usual = median(all.map(({ http }) => http)).toFixed(1);
    return { ...row, detail: `${row.detail}; ${slowest.game}; median of ${all.length} games ${usual} ms` };
  });
};
