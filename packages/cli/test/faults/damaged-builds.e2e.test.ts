import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, parse } from 'node:path';
import { makeHome } from '@test/home';
import { copyFixture, copyFolder } from '@test/projects';
import { hasWebBuild, WEB_BUILD } from '@test/web-build';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { damagedFile, excerpt } from './damage';
import { Rig } from './rig';
import { addSamples, sceneOf } from './samples';
import { dice, PATIENCE, sized, tell } from './size';
import { Flaws, flawOf } from './verdicts';
import { MENU } from './writes';

const size = [160, 90];
const BUILD = 'build/web';
const ENGINE = 'cocos-mcp-engine';
/** What we parse ourselves, and then what only the page reads. */
const PARSED = [/src\/settings\./, /config\.(\w+\.)?json$/, /src\/import-map\./];
const SERVED = [/cocos-js\//, /src\/.*\.js$/, /\/import\//, /\/native\/|effect\.bin/];

describe.runIf(hasWebBuild('damaged builds'))('with one damaged file', () => {
  const flaws = new Flaws();
  let rig: Rig;

  beforeAll(async () => {
    const root = copyFixture();
    copyFolder(WEB_BUILD, join(root, BUILD));
    rig = await Rig.start({ root, env: { COCOS_MCP_ENGINE: '' } });
    await addSamples(rig.agent, root);
    expect(await (await makeHome({ COCOS_MCP_ENGINE: '' })).run(['engine', 'save', root])).toMatchObject({
      code: 0,
    });
  }, PATIENCE);
  afterAll(() => rig.close());

  /** Damages or removes a file, makes the calls, and puts it back. Gives how many were refused. */
  async function damaging(random, folder: string, pattern: RegExp, callsFor): Promise<number> {
    const names = readdirSync(join(rig.root, folder), { recursive: true }).map((name) =>
      `${folder}/${name}`.replaceAll('\\', '/'),
    );
    const name = random.pick(
      names.filter((each) => pattern.test(each) && statSync(join(rig.root, each)).isFile()).sort(),
    );
    const sound = readFileSync(join(rig.root, name), 'latin1');
    const content = random.below(12) === 0 ? undefined : damagedFile(random, sound);
    if (content === undefined) rmSync(join(rig.root, name));
    else writeFileSync(join(rig.root, name), content, 'latin1');
    let refused = 0;
    for (const [action, input] of callsFor(name)) {
      const answer = await rig.agent.call(action, input);
      flaws.note(
        flawOf(answer),
        action,
        input,
        name,
        content === undefined ? 'absent' : excerpt(content, sound),
      );
      flaws.note(/no frame in/.test(answer.text) && 'it waited for a frame', action, input, name);
      flaws.note(answer.isError && !input.from && !action.endsWith('.run') && `${action} is refused`, name);
      if (answer.isError) refused++;
    }
    writeFileSync(join(rig.root, name), sound, 'latin1');
    return refused;
  }

  it('a build is measured or refused, and the project stays usable', { timeout: PATIENCE }, async () => {
    const [random, tally] = [dice(), { files: sized(12, 200), refused: 0 }];
    for (let round = 0; round < tally.files; round++)
      tally.refused += await damaging(random, BUILD, PARSED[round % 2], () => [
        ['project_query.size', { from: 'build' }],
        ['project_query.size', {}],
        ['project_query.overview', {}],
      ]);
    expect(flaws.list()).toEqual([]);
    tell('damaged builds, measured', tally);
  });

  it.each([
    ['assets/internal/config.json', 'ENGINE_REQUIRED', /internal\/config/],
    ['cocos-js/cc.js', 'GAME_ERROR', /^(?!.*no frame).*SyntaxError/s],
    ['cocos-js/cc.js', 'GAME_ERROR', /does not hold the engine/, ''],
  ])(
    'a saved engine with a broken %s is refused without the wait for a frame',
    async (name, code, cause, content = '{') => {
      const folder = join(rig.root, ENGINE, dirname(name));
      const path = join(
        folder,
        readdirSync(folder).find((each) => each.split('.')[0] === parse(name).name),
      );
      const sound = readFileSync(path);
      onTestFinished(() => writeFileSync(path, sound));
      writeFileSync(path, content);
      const { body } = await rig.agent.call('build_control.run', { size });
      expect(body.error).toMatchObject({ code, message: expect.stringMatching(cause) });
    },
  );

  async function runWithPage(change: (page: string) => string) {
    const path = join(rig.root, BUILD, 'index.html');
    const sound = readFileSync(path, 'utf8');
    onTestFinished(() => writeFileSync(path, sound));
    writeFileSync(path, change(sound));
    return (await rig.agent.call('build_control.run', { from: 'build', size })).body;
  }
  const START = /System\.import\([^)]*\)/;

  it('a page that will never start the engine is refused without the wait for a frame', async () => {
    const { error } = await runWithPage((page) => page.replace(START, "System.import('./gone.js')"));
    expect(error.message).toMatch(/has not started the engine.*gone\.js/s);
  });

  it('a page that logs an error and takes its time is waited for', async () => {
    const later = "console.error('No SDK'); new Promise((go) => setTimeout(go, 3000)).then(() => $&)";
    expect(await runWithPage((page) => page.replace(START, later))).toMatchObject({ errors: ['No SDK'] });
  });

  it('a game starts or says why not, from a build, a saved engine or its assets', {
    timeout: PATIENCE,
  }, async () => {
    const [random, tally] = [dice(1), { files: sized(1, 24), refused: 0 }];
    const targets = [
      () => [
        ENGINE,
        random.pick([...PARSED, ...SERVED]),
        () => [['build_control.run', { scene: MENU, size }]],
      ],
      () => [
        'assets/samples',
        /(?<!\.(meta|scene))$/,
        (name) => [['build_control.run', { scene: sceneOf(name), size }]],
      ],
      () => [
        BUILD,
        random.pick([...PARSED, ...SERVED]),
        () => [['build_control.run', { from: 'build', size }]],
      ],
    ];
    for (let round = 0; round < tally.files; round++)
      tally.refused += await damaging(random, ...targets[round % targets.length]());
    expect(flaws.list()).toEqual([]);
    expect(await rig.agent.ok('build_control.run', { scene: MENU, size })).toMatchObject({ errors: [] });
    tell('damaged builds, run', { ...tally, ...(await rig.expectHealthy()) });
  });
});
