import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '@cocos-mcp/project-model';
import { mergeFile, reportOf } from '@cocos-mcp/project-model/compare';
import { CocosDocument } from '@cocos-mcp/project-model/documents';
import { SceneTree } from '@cocos-mcp/project-model/tree';
import { Branches } from '@test/branches';
import { makeHome } from '@test/home';
import { inProcess } from '@test/in-process';
import { scratchFolder } from '@test/projects';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { damagedText, excerpt } from './damage';
import { type Files, filesOf } from './files';
import { Rig } from './rig';
import { type Dice, dice, PATIENCE, sized, tell } from './size';
import { Flaws, flawOf } from './verdicts';
import { MORE_ASSETS } from './writes';

const SIDES = ['base', 'ours', 'theirs'] as const;
const DOCUMENT = /\.(scene|prefab)$/;
const KINDS = [/\.scene$/, /\.prefab$/, /\.scene$/, /\.png\.meta$/, /\.(p?mtl|anim)$/, /^settings\/v2/];
const MARKS = { ours: 'our work', theirs: 'their work' };

let repository: Branches;
let rig: Rig;
let clean: Files;

beforeAll(async () => {
  repository = new Branches();
  for (const [asset, values] of Object.entries(MORE_ASSETS))
    await inProcess(repository.root).ok('asset_edit.create', { asset, values });
  repository.commit();
  clean = filesOf(repository.root);
  rig = await Rig.start({ root: repository.root });
}, PATIENCE);
afterAll(() => rig.close());

/** Three versions of a file. Each side has left its mark, and one or two versions are damaged. */
function damagedVersions(random: Dice, round: number) {
  const name = random.pick(
    Object.keys(clean).filter((each) => clean[each] && KINDS[round % KINDS.length].test(each)),
  );
  const texts = { base: clean[name], ours: '', theirs: '' };
  for (const side of ['ours', 'theirs']) {
    const json = JSON.parse(clean[name]);
    const nodes = DOCUMENT.test(name) ? json.filter((each) => each.__type__ === 'cc.Node' && each._name) : [];
    (random.pick(nodes) ?? json[0] ?? json)[side] = MARKS[side];
    texts[side] = JSON.stringify(json, null, 2);
  }
  const damage = [...new Set([random.pick(SIDES), random.pick(SIDES)].slice(random.below(2)))].map((side) => {
    const sound = texts[side];
    texts[side] = Buffer.from(damagedText(random, sound), 'latin1').toString('latin1');
    return `${side}: ${excerpt(texts[side], sound)}`;
  });
  return { name, texts, damage };
}

function opens(name: string, text: string): boolean {
  try {
    const open = () => new SceneTree(new CocosDocument(name, text), () => 'missing');
    return !((DOCUMENT.test(name) ? attempt(open) : JSON.parse(text)) instanceof Error);
  } catch {
    return false;
  }
}

/** With conflicts, theirs is still in Git. */
function flawOfMerge({ name, texts }, result: string, isClean: boolean): string | undefined {
  if (!opens(name, result) && (isClean || result !== texts.ours))
    return `a broken file, ${isClean ? 'with no' : 'with a'} conflict`;
  const lost = (isClean ? ['ours', 'theirs'] : ['ours']).find(
    (side) => texts[side].includes(`"${side}": "${MARKS[side]}"`) && !result.includes(MARKS[side]),
  );
  return lost && `${lost} is lost, ${isClean ? 'with no' : 'with a'} conflict`;
}

const bytesOf = (texts) =>
  Object.fromEntries(SIDES.map((side) => [side, Buffer.from(texts[side], 'latin1')]));

it('merges damaged versions without losing a side, or calling a broken file clean', {
  timeout: PATIENCE,
}, () => {
  const [random, flaws] = [dice(), new Flaws()];
  const tally = { merges: sized(200, 5000), clean: 0 };
  for (let round = 0; round < tally.merges; round++) {
    const versions = damagedVersions(random, round);
    try {
      const { content, conflicts } = mergeFile(versions.name, bytesOf(versions.texts));
      JSON.stringify(conflicts.map((conflict) => reportOf(conflict)));
      flaws.note(
        flawOfMerge(versions, content.toString('latin1'), conflicts.length === 0),
        versions.name,
        ...versions.damage,
      );
      if (conflicts.length === 0) tally.clean++;
    } catch (error) {
      flaws.note(String(error), versions.name, ...versions.damage);
    }
  }
  expect(flaws.list()).toEqual([]);
  expect(tally.clean).toBeGreaterThan(tally.merges / 10);
  tell('merges', tally);
});

it('does the same as a command', { timeout: PATIENCE }, async () => {
  const [random, flaws, cwd, home] = [dice(1), new Flaws(), scratchFolder(), await makeHome()];
  for (let round = 0; round < sized(3, 30); round++) {
    const versions = damagedVersions(random, round);
    for (const side of SIDES) writeFileSync(join(cwd, side), versions.texts[side], 'latin1');
    const { code, stdout, stderr } = await home.run(['merge', ...SIDES, versions.name, '--json'], {
      cwd,
    });
    const flaw = flawOfMerge(versions, readFileSync(join(cwd, 'ours'), 'latin1'), code === 0);
    flaws.note(stderr || flaw, versions.name, ...versions.damage);
    if (!stderr) expect(code).toBe(Math.min(JSON.parse(stdout).conflicts.length, 1));
  }
  expect(flaws.list()).toEqual([]);
});

it('tells Git that a damaged merge is resolved only when the file opens', { timeout: PATIENCE }, async () => {
  const [random, flaws] = [dice(2), new Flaws()];
  const start = repository.git('rev-parse', 'HEAD').stdout.trim();
  const tally = { merges: sized(4, 80), unmerged: 0, resolved: 0 };
  for (let round = 0; round < tally.merges; round++) {
    const versions = damagedVersions(random, round);
    const { name, texts, damage } = versions;
    const put = (side: string) => () => writeFileSync(join(rig.root, name), texts[side], 'latin1');
    const isUnmerged = () => repository.git('ls-files', '--unmerged').stdout !== '';
    repository.git('reset', '--hard', start);
    put('base')();
    repository.commit();
    await repository.diverge(put('ours'), put('theirs'));
    repository.git('merge', 'theirs');
    if (!isUnmerged()) continue;
    tally.unmerged++;
    const before = readFileSync(join(rig.root, name), 'latin1');
    const list = await rig.agent.call('project_edit.merge');
    const resolve = { '*': random.pick(['ours', 'theirs']) };
    const answer = await rig.agent.call('project_edit.merge', {
      resolve,
      expectedRevisions: list.body.revisions,
    });
    const now = readFileSync(join(rig.root, name), 'latin1');
    const flaw = isUnmerged()
      ? now !== before && 'an unresolved file changed'
      : list.body.total === 0
        ? flawOfMerge(versions, now, true)
        : !opens(name, now) && 'a broken file is resolved';
    flaws.note(flawOf(list) ?? flawOf(answer) ?? flaw, name, resolve, ...damage);
    if (!isUnmerged()) tally.resolved++;
  }
  expect(flaws.list()).toEqual([]);
  expect(tally.resolved).toBeGreaterThan(0);
  tell('merges in Git', { ...tally, ...(await rig.expectHealthy()) });
});
