import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { CANDIDATE_FOLDER, EVIDENCE_FOLDER, type LiveEvidence } from '@cocos-mcp/contract';
import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { unpack } from '../src/archives';
import { liveProblems } from '../src/checks/live';
import { type Files, readFiles, writeFiles } from '../src/files';
import { EXTENSION, SmallRepository } from './small-repository';

const ZIP = `${CANDIDATE_FOLDER}/cocos-mcp-server.zip`;
// In parts, so that scanners do not take this file for a leak.
const TOKEN = ['ghp', 'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'].join('_');

let repository: SmallRepository;
let head: string;
let built: Files;
/** What the stand-in registry answers to an audit. Without any, it refuses the request. */
let advisories: object | undefined;

const registry = createServer((request, response) => {
  const answer = request.url?.endsWith('/advisories/bulk') ? advisories : undefined;
  response.writeHead(answer ? 200 : request.method === 'GET' ? 404 : 405, {
    'content-type': 'application/json',
  });
  response.end(JSON.stringify(answer ?? {}));
});

function verify(args = '', env = {}) {
  return repository.release(`verify ${args}`.trim(), {
    npm_config_registry: `http://127.0.0.1:${(registry.address() as AddressInfo).port}`,
    npm_config_noproxy: '127.0.0.1',
    npm_config_update_notifier: 'false',
    ...env,
  });
}

function changeOneByte(path: string) {
  const bytes = repository.read(path);
  bytes[10] ^= 1;
  repository.write(path, bytes);
}

beforeAll(async () => {
  await once(registry.listen(0, '127.0.0.1'), 'listening');
  repository = await SmallRepository.create();
  head = await repository.git('rev-parse', 'HEAD');
  expect(await repository.release('build')).toMatchObject({ exitCode: 0 });
  await repository.recordRun('direct');
  await repository.recordRun('dashboard');
  built = readFiles(join(repository.root, CANDIDATE_FOLDER));
});

beforeEach(async () => {
  advisories = {};
  await repository.git('reset', '--hard', head);
  await repository.git('clean', '--force');
  for (const folder of [CANDIDATE_FOLDER, EXTENSION, 'packages/cli/dist']) repository.remove(folder);
  await repository.bundle();
  writeFiles(join(repository.root, CANDIDATE_FOLDER), built);
});

afterAll(() => {
  registry.close();
  repository.remove();
});

describe('the candidate', () => {
  it('has the same bytes in another time zone, and a rebuild keeps the live evidence', async () => {
    await repository.release('build', { TZ: 'Asia/Shanghai' });
    expect(readFiles(join(repository.root, CANDIDATE_FOLDER))).toEqual(built);
  });

  it('ships licence and notices, and no metafile or private package', async () => {
    const archives = [...built].filter(([path]) => !path.includes('/'));
    expect(archives.map(([path]) => path)).toEqual(['cli-0.0.1-dev.0.tgz', 'cocos-mcp-server.zip']);
    for (const [name, bytes] of archives) {
      const files = await unpack(name, bytes);
      expect(String(files.get('LICENSE'))).toBe('Our licence.');
      expect(String(files.get('THIRD_PARTY_NOTICES.txt'))).toContain(
        'used 1.2.3 (ISC)\n\nThe licence of used.',
      );
      expect([...files.keys()].join()).not.toContain('metafile');
    }
  });

  it('lists in its SBOM what is bundled, also in a carried copy, and not what is only installed', () => {
    const { components, dependencies } = JSON.parse(String(built.get('release/sbom.cdx.json')));
    expect(components.flatMap(({ purl }) => purl ?? [])).toEqual(['pkg:npm/used@1.2.3']);
    expect(dependencies).toContainEqual({ ref: 'cli-0.0.1-dev.0.tgz', dependsOn: ['pkg:npm/used@1.2.3'] });
  });
});

describe('the release gate', () => {
  it('passes with a clean tree, an audit and both runs on Creator', async () => {
    const { exitCode, output } = await verify();
    expect(output).toMatch(/The release gate passed\.\n/);
    expect(exitCode).toBe(0);
  });

  it.each<[string, () => unknown, string]>([
    ['a changed byte', () => changeOneByte(ZIP), 'Checksum mismatch: cocos-mcp-server.zip'],
    [
      'a dirty tree',
      () => repository.write('notes.txt', ''),
      'Dirty tree: commit or remove the changes to notes.txt',
    ],
    ['a candidate of an earlier commit', () => repository.commit(), 'Stale candidate'],
    ['no candidate', () => repository.remove(CANDIDATE_FOLDER), 'There is no candidate'],
    [
      'stale evidence',
      () => repository.recordRun('direct', { candidateDigest: 'a'.repeat(64) }),
      'Stale evidence: the direct run tested extension aaaaaaaaaaaa',
    ],
    [
      'simulator evidence',
      () => {
        repository.remove(`${EVIDENCE_FOLDER}/live-dashboard-creator.json`);
        return repository.recordRun('dashboard', { editor: { kind: 'simulator', version: '3.8.8' } });
      },
      'Simulator evidence: the dashboard run',
    ],
  ])('fails on %s', async (_name, plant, message) => {
    await plant();
    const { exitCode, output } = await verify();
    expect(output).toContain(message);
    expect(output).toContain('not run  tests');
    expect(exitCode).toBe(1);
  });

  it('fails on a planted secret, without repeating it', async () => {
    await repository.bundle(`/* secretlint-disable */ ${TOKEN}`);
    await repository.release('build');
    const { exitCode, output } = await verify();
    expect(output).toMatch(/Secret: cocos-mcp-server\.zip\/manager\.cjs line \d+ .*GITHUB_TOKEN/);
    expect(output).not.toContain(TOKEN);
    expect(exitCode).toBe(1);
  });

  it('fails when the audit could not run', async () => {
    advisories = undefined;
    const { exitCode, output } = await verify();
    expect(output).toContain('The release gate failed. Not run: audit.');
    expect(exitCode).toBe(1);
  });

  const skipped = { id: 'LIVE-X-001', actions: ['scene_edit.apply'], status: 'skipped' } as const;
  const passed = { id: 'LIVE-SYS-001', actions: ['system_control.list_projects'], status: 'passed' } as const;
  it.each<[Partial<LiveEvidence> | object, RegExp]>([
    [{ commit: 'b'.repeat(40) }, /^Stale evidence: .* commit bbbbbbbbbbbb/],
    [{ dirty: true }, /^Stale evidence: .* uncommitted/],
    [{ managerDigest: 'c'.repeat(64) }, /^Foreign Manager/],
    [{ complete: false }, /^Partial evidence/],
    [{ cases: [] }, /^Partial evidence/],
    [{ cases: [passed, { ...skipped, status: 'failed' }] }, /^Failed cases: .* LIVE-X-001/],
    [{ cases: [passed, skipped] }, /^Unproven actions: .*scene_edit\.apply/],
    [{ mode: 'attach' }, /^Wrong mode/],
    [{ formatVersion: 2 }, /^Unreadable evidence/],
  ])('refuses evidence with %j', async (changes, message) => {
    await repository.recordRun('direct', changes);
    await repository.recordRun('dashboard', changes);
    const [problem] = await liveProblems(readFiles(join(repository.root, CANDIDATE_FOLDER)));
    expect(problem).toMatch(message);
  });
});

describe('the CI gate', () => {
  it('builds a candidate, needs no Creator, and reports an audit that could not run as not run', async () => {
    advisories = undefined;
    repository.remove(CANDIDATE_FOLDER);
    const { exitCode, output } = await verify('--ci');
    expect(output).toContain('The CI gate passed. Not run: audit.');
    expect(exitCode).toBe(0);
    const { checks } = JSON.parse(String(repository.read(`${EVIDENCE_FOLDER}/gate.json`)));
    expect(checks.at(-1)).toMatchObject({ name: 'audit', status: 'not run' });
  });

  it('names a changed byte, failing tests, lint and types, and a vulnerable dependency', async () => {
    advisories = {
      used: [{ id: 1, title: 'Made up', url: '', severity: 'high', vulnerable_versions: '<2' }],
    };
    changeOneByte(ZIP);
    const { exitCode, output } = await verify('--ci', { FAIL: 'test lint typecheck' });
    expect(output).toContain('Checksum mismatch: cocos-mcp-server.zip');
    expect(output).toContain('Not reproduced: cocos-mcp-server.zip');
    for (const command of ['test', 'run lint', 'run typecheck -- --force'])
      expect(output).toContain(`npm ${command} failed with exit code 1`);
    expect(output).toMatch(/Vulnerable dependency: used .*\(high\)/);
    expect(exitCode).toBe(1);
  });
});

describe('the scan', () => {
  it('names local paths, stray files, scripts of unknown origin and drift', async () => {
    repository.write(`${EXTENSION}/.env`, '');
    repository.write(`${EXTENSION}/manager.cjs.map`, '{}');
    repository.write(`${EXTENSION}/extra.js`, 'console.log(1);');
    repository.write(`${EXTENSION}/package.json`, { name: 'cocos-mcp-server', version: '1.0.0' });
    repository.write(`${EXTENSION}/paths.json`, { project: 'C:\\Users\\someone\\Game' });
    repository.write(`${EXTENSION}/root.txt`, join(repository.root, 'src'));
    repository.write('packages/contract/contract.snapshot.json', { contractVersion: '0.0.1', digest: 'old' });
    await repository.release('build');
    repository.write(`${CANDIDATE_FOLDER}/notes.txt`, '');

    const { exitCode, output } = await repository.release('scan');
    for (const message of [
      'Local path: cocos-mcp-server.zip/root.txt line 1',
      'Local path: cocos-mcp-server.zip/paths.json line 2 holds C:/Users/someone/',
      'Stray file: notes.txt',
      'Stray file: cocos-mcp-server.zip/.env',
      'Stray file: cocos-mcp-server.zip/manager.cjs.map',
      'Unknown origin: cocos-mcp-server.zip/extra.js',
      'Version drift: cocos-mcp-server.zip/package.json has cocos-mcp-server at 1.0.0',
      'Contract drift',
      'Extension drift: cli-0.0.1-dev.0.tgz',
    ]) {
      expect(output).toContain(message);
    }
    expect(exitCode).toBe(1);
  });
});
