// A checkout with the shape of this one, small enough to install, build and pack in moments.
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import {
  actionsOf,
  CONTRACT_VERSION,
  candidateDigest,
  contractDigest,
  EVIDENCE_FOLDER,
  type LiveEvidence,
  liveEvidenceFile,
  sha256,
  PACKAGE_VERSION as version,
} from '@cocos-mcp/contract';
import { build } from 'esbuild';
import { x } from 'tinyexec';
import { npmTarballs } from '../src/archives';
import { jsonBytes, readFiles } from '../src/files';
import { outputOf } from '../src/repository';

const PROGRAM = fileURLToPath(new URL('../dist/index.cjs', import.meta.url));
export const EXTENSION = 'packages/worker-extension/dist/cocos-mcp-server';

function library(name: string) {
  return new Map([
    [
      'package.json',
      jsonBytes({ name, version: '1.2.3', license: 'ISC', type: 'module', sideEffects: false }),
    ],
    ['index.js', Buffer.from(`export const name = '${name}';`)],
    ['LICENSE', Buffer.from(`The licence of ${name}.`)],
  ]);
}

export class SmallRepository {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), 'release 发布 ')));

  static async create() {
    const repository = new SmallRepository();
    const tarballs = await npmTarballs([library('used'), library('shaken-out')]);
    for (const [name, bytes] of tarballs) repository.write(`vendor/${name}`, bytes);
    repository.write('package.json', {
      name: 'small',
      version,
      license: 'MIT',
      workspaces: ['packages/*'],
      scripts: Object.fromEntries(
        ['build', 'lint', 'typecheck', 'test', 'contract:check'].map((name) => [name, 'node step.cjs']),
      ),
      devDependencies: {
        used: 'file:vendor/used-1.2.3.tgz',
        'shaken-out': 'file:vendor/shaken-out-1.2.3.tgz',
      },
    });
    repository.write(
      'step.cjs',
      'process.exitCode = Number(process.env.FAIL?.split(/ /).includes(process.env.npm_lifecycle_event) === true);',
    );
    repository.write('.gitignore', 'node_modules/\ndist/\n');
    repository.write('LICENSE', 'Our licence.');
    repository.write('packages/contract/contract.snapshot.json', {
      contractVersion: CONTRACT_VERSION,
      digest: contractDigest(),
    });
    repository.write('packages/cli/package.json', { name: 'cli', version, files: ['dist'] });
    repository.write('packages/worker-extension/package.json', { name: 'extension', version, private: true });
    await outputOf(repository.root, 'npm', 'install', '--offline', '--no-audit');
    await repository.bundle();
    await repository.git('init');
    await repository.commit();
    return repository;
  }

  /** Builds the extension with this text in its Manager, and has the command's package carry a copy. */
  async bundle(text = 'hello') {
    const { metafile } = await build({
      absWorkingDir: join(this.root, 'packages/worker-extension'),
      stdin: {
        contents: `import { name } from 'used'; import * as unused from 'shaken-out'; console.log(name, ${JSON.stringify(text)});`,
        resolveDir: this.root,
      },
      outfile: 'dist/cocos-mcp-server/manager.cjs',
      bundle: true,
      metafile: true,
    });
    this.write(`${EXTENSION}/metafile-cjs.json`, metafile);
    this.write(`${EXTENSION}/package.json`, { name: 'cocos-mcp-server', version });
    for (const [path, bytes] of readFiles(join(this.root, EXTENSION))) {
      this.write(`packages/cli/dist/cocos-mcp-server/${path}`, bytes);
    }
  }

  read(path: string) {
    return readFileSync(join(this.root, path));
  }

  write(path: string, content: string | object) {
    mkdirSync(dirname(join(this.root, path)), { recursive: true });
    const isRaw = typeof content === 'string' || Buffer.isBuffer(content);
    writeFileSync(join(this.root, path), isRaw ? content : jsonBytes(content));
  }

  remove(path = '.') {
    rmSync(join(this.root, path), { recursive: true, force: true });
  }

  git(...args: string[]) {
    const settings = ['user.name=test', 'user.email=test@example.invalid', 'commit.gpgsign=false'];
    return outputOf(this.root, 'git', ...settings.flatMap((setting) => ['-c', setting]), ...args);
  }

  async commit() {
    await this.git('add', '--all');
    await this.git('commit', '--allow-empty', '--message', 'Change');
  }

  /** Runs the built release-tools. */
  async release(args: string, env: Record<string, string> = {}) {
    const nodeOptions = { cwd: this.root, env };
    const { exitCode, stdout, stderr } = await x(process.execPath, [PROGRAM, ...args.split(' ')], {
      nodeOptions,
    });
    return { exitCode, output: stdout + stderr };
  }

  /** Leaves made-up evidence of a flawless run on Creator, apart from `changes`. */
  async recordRun(mode: LiveEvidence['mode'], changes: Partial<LiveEvidence> = {}) {
    const evidence: LiveEvidence = {
      formatVersion: 1,
      mode,
      editor: { kind: 'creator', version: '3.8.8' },
      platform: 'darwin-arm64',
      commit: await this.git('rev-parse', 'HEAD'),
      dirty: false,
      candidateDigest: candidateDigest(readFiles(join(this.root, EXTENSION))),
      managerDigest: sha256(this.read(`${EXTENSION}/manager.cjs`)),
      finishedAt: new Date().toISOString(),
      complete: true,
      cases: [{ id: 'LIVE-ALL-001', actions: actionsOf().map(({ name }) => name), status: 'passed' }],
      ...changes,
    };
    this.write(`${EVIDENCE_FOLDER}/${liveEvidenceFile(mode, evidence.editor.kind)}`, evidence);
  }
}
