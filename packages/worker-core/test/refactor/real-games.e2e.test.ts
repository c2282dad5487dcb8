import { readFileSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { Project } from '@cocos-mcp/project-model';
import { GAMES } from '@test/games';
import { copyFolder, scratchFolder } from '@test/projects';
import { serve } from '@test/serve';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { PROBE } from './probe';

if (!GAMES) console.warn('Skipped the seeded renames and moves of real games: COCOS_MCP_GAMES is not set.');
const NAMES = (process.env.COCOS_MCP_REFACTOR_GAMES ?? 'MyCocosGame,jumpjump,Test_PA').split(',');
const SEED = Number(process.env.COCOS_MCP_SEED ?? 1);
const CHANGES = 50;
const INPUTS = [
  { tap: [360, 640], frame: 20 },
  { tap: [300, 400], frame: 50, frames: 20 },
  { drag: [200, 300], to: [500, 700], frame: 90, frames: 30 },
  { key: 'ArrowRight', frame: 130, frames: 20 },
];

/** What could be renamed or moved now, by kind. Names that saved data or a script holds are kinds of their own. */
function choicesIn(root, round) {
  const { assets, classes, scripts } = new Project(root);
  const own = assets.all().filter(({ url, origin }) => origin === 'project' && !/Probe/.test(url));
  const textOf = (pattern) =>
    own.flatMap(({ url, path }) => (pattern.test(url) ? readFileSync(path, 'utf8') : [])).join();
  const [saved, code] = [textOf(/\.(scene|prefab|anim)$/), textOf(/\.ts$/)];
  const infos = scripts
    .urls()
    .filter((url) => url.startsWith('db://assets'))
    .flatMap((url) => classes.inScript(url));
  const members = (namesOf) =>
    infos.flatMap((info) =>
      namesOf(info).map((member) => [
        'project_edit.rename',
        { class: info.name, member, to: `${member}R${round}` },
      ]),
    );
  const methods = ({ script }) =>
    script.methods.filter((name) => !/^(on(Load|Enable|Disable|Destroy)|start|(late)?update)$/i.test(name));
  const moves = (wanted) =>
    own.filter(wanted).flatMap(({ url, importer }) => {
      const { dir, name, ext } = posix.parse(url);
      // Only Creator can import a model under a new name.
      const places = [
        `${dir}/moved${round}/${name}${ext}`,
        ...(/fbx|gltf/.test(importer) ? [] : [`${dir}/${name}R${round}${ext}`]),
      ];
      return places.map((to) => ['asset_edit.move', { asset: url, to }]);
    });
  const isLoaded = ({ url }) =>
    new RegExp(`['"\`]${url.replace(/^.*\/resources\/|\.\w+$/g, '').replace(/[^\w/]/g, '.')}['"\`/]`).test(
      code,
    );
  return Object.entries({
    class: infos.map(({ name }) => [
      'project_edit.rename',
      { class: name, to: round % 5 ? `${name}R${round}` : name.toUpperCase() },
    ]),
    property: members(({ fields, id }) =>
      Object.keys(fields).filter(
        (name) =>
          !(name in classes.byId('cc.Component').fields) && saved.includes(`"${name}"`) && saved.includes(id),
      ),
    ),
    method: members(methods),
    handler: members((info) => methods(info).filter((name) => saved.includes(`"${name}"`))),
    script: moves(({ url }) => url.endsWith('.ts')),
    folder: moves(({ url, importer }) => importer === 'directory' && !url.endsWith('/resources')),
    loaded: moves((asset) => asset.url.includes('/resources/') && isLoaded(asset)),
    asset: moves(({ url }) => /\.(scene|prefab|anim|mtl|png)$/.test(url)),
  }).filter(([, list]) => list.length > 0);
}

describe.skipIf(!GAMES)(`${CHANGES} seeded renames and moves`, () => {
  it.each(NAMES)('leave %s as it was', { timeout: 1_800_000 }, async (name) => {
    const root = join(scratchFolder(), name);
    copyFolder(join(GAMES, name), root);
    const game = await serve(root);
    onTestFinished(() => game.close());
    /** A 3D game in software WebGL can take longer than a client waits. */
    const call = async (name, args) => {
      const [tool, action] = name.split('.');
      const request = { name: tool, arguments: { action, projectId: game.projectId, ...args } };
      const body = JSON.parse(
        (await game.client.callTool(request, undefined, { timeout: 300_000 })).content[0].text,
      );
      return body.status === 'running' ? call('project_query.job', { job: body.job }) : body;
    };
    await game.ok('asset_edit.create', { asset: 'db://assets/Probe.js', content: PROBE });
    /** By what a rename or a move leaves alone: the file's uuid, the line and the kind. */
    const faults = async () => {
      const { assets } = new Project(root);
      const found = [];
      for (const action of ['project_query.check', 'project_query.diagnostics']) {
        for (let cursor = ''; cursor !== undefined; ) {
          const page = await call(action, cursor ? { cursor } : {});
          expect([page.error, page.reason]).toEqual([undefined, undefined]);
          for (const { asset, file = asset, line, kind, code, id, count } of page.problems ??
            page.errors ??
            [])
            found.push([assets.byUrl(file)?.uuid ?? file, line, kind ?? code, id, count].join());
          cursor = page.cursor;
        }
      }
      return found.sort();
    };
    const play = async () => {
      const watch = ['Probe:position.x', 'Probe:position.y'];
      const result = await call('game_control.play', {
        restart: true,
        frames: 180,
        inputs: INPUTS,
        watch,
        samples: 180,
      });
      expect([result.error, result.missing]).toEqual([undefined, undefined]);
      const [hashes, sizes] = watch.map((each) => result.trace[each]);
      return {
        digest: result.digest,
        states: hashes.length,
        values: sizes.at(-1)[1],
        errors: result.errors?.length ?? 0,
      };
    };
    const before = { faults: await faults(), play: await play() };
    expect(before.play.states).toBeGreaterThan(10);

    const [done, passedOver, written] = [{}, [], new Set()];
    const draws = fc.sample(fc.tuple(fc.nat(), fc.nat()), {
      seed: SEED,
      numRuns: CHANGES * 4,
      unbiased: true,
    });
    let count = 0;
    for (const [round, [first, second]] of draws.entries()) {
      if (count === CHANGES) break;
      const kinds = choicesIn(root, round);
      const [kind, list] = kinds[first % kinds.length];
      const [action, args] = list[second % list.length];
      const planned = await call(action, { ...args, dryRun: true });
      // The product says that a person has to look, so nothing is promised.
      if (planned.status !== 'planned' || planned.warnings) {
        passedOver.push(
          `${Object.values(args).join(' ')}: ${planned.error?.message ?? planned.warnings ?? planned.status}`.slice(
            0,
            200,
          ),
        );
        continue;
      }
      const reply = await call(action, { ...args, expectedRevisions: planned.revisions });
      expect(reply, JSON.stringify(args)).toMatchObject({ status: 'applied' });
      for (const { asset } of reply.manifest.changes) written.add(asset);
      done[kind] = (done[kind] ?? 0) + 1;
      count++;
    }
    console.log(name, {
      ...before.play,
      faults: before.faults.length,
      done,
      files: written.size,
      passedOver,
    });
    expect(count).toBe(CHANGES);
    expect({ faults: await faults(), play: await play() }).toEqual(before);

    // The digest can tell: saved fields get their old names back, and load paths lead nowhere.
    const undone = (text) => text.replace(/R\d+(?=":)/g, '').replaceAll('resources.load(', "$&'lost/' + ");
    for (const { url, path } of new Project(root).assets.all())
      if (/\.(scene|prefab|ts)$/.test(url)) writeFileSync(path, undone(readFileSync(path, 'utf8')));
    expect((await play()).digest).not.toBe(before.play.digest);
  });
});
