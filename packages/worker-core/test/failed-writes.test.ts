import { writeFileSync } from 'node:fs';
import { Refusal } from '@cocos-mcp/contract';
import { FileHost } from '@cocos-mcp/worker-core';
import { batch, fileOf, revisionOf, textOf } from '@test/documents';
import { inProcess } from '@test/in-process';
import { copyFixture, FIXTURE } from '@test/projects';
import { expect, it } from 'vitest';

const MENU = 'db://assets/scenes/Menu.scene';
const OPS = [
  { op: 'set', node: 'Canvas/Title', components: { Label: { string: 'Landed' } } },
  { op: 'set', node: 'Canvas/Tip', components: { Label: { string: 'Lost' } } },
  { op: 'delete', node: 'Canvas/Mascot' },
  { op: 'create', parent: 'Canvas', spec: { name: 'New', template: 'Button' } },
];

/** Sends the ops to a host whose `write` is replaced. */
async function withFaultyHost(write) {
  const root = copyFixture();
  const agent = inProcess(root, (project) => {
    const host = new FileHost(project);
    const store = (text) => writeFileSync(fileOf(root, MENU), text);
    const original = host.write.bind(host);
    host.write = async (planned) =>
      write({ store, original: () => original(planned), text: textOf(root, MENU) });
    return host;
  });
  return { root, agent, ...(await batch(agent, MENU, ...OPS)) };
}

const summary = (changes) => changes.map(({ kind, node }) => `${kind} ${node}`);

it('a failure midway is partial, and the manifest says what landed and what did not', async () => {
  const { body, isError, agent } = await withFaultyHost(({ store, text }) => {
    store(text.replace('Coin Meadow', 'Landed'));
    throw new Error('ENOSPC: no space left on device');
  });
  expect({ isError, ...body }).toMatchObject({
    isError: true,
    status: 'partial',
    verification: { status: 'mismatch' },
    error: { code: 'WRITE_FAILED', message: expect.stringContaining('no space') },
    revisions: { [MENU]: await revisionOf(agent, MENU) },
  });
  expect(summary(body.manifest.changes)).toEqual(['set Canvas/Title']);
  expect(summary(body.manifest.notApplied)).toEqual([
    'set Canvas/Tip',
    'deleted Canvas/Mascot',
    'created Canvas/New',
  ]);
});

it('a write that is dropped in silence is a mismatch', async () => {
  const { body } = await withFaultyHost(() => ({ saved: true }));
  expect(body).toMatchObject({
    status: 'partial',
    verification: { status: 'mismatch' },
    manifest: { changes: [] },
  });
  expect(body.manifest.notApplied).toHaveLength(4);
});

it('a time-out is unknown, and gives no revision', async () => {
  const { body } = await withFaultyHost(() => Promise.reject(new Refusal('TIMEOUT', 'No answer.')));
  expect(body).toMatchObject({ status: 'unknown', verification: { status: 'skipped' } });
  expect(body.revisions).toEqual({});
});

it('a file that another program writes during the call is not written over', async () => {
  const theirs = textOf(FIXTURE, MENU).replace('Coin Meadow', 'Theirs');
  const { body, root } = await withFaultyHost(({ store, original }) => {
    store(theirs);
    return original();
  });
  expect(body.error.code).toBe('REVISION_CONFLICT');
  expect(textOf(root, MENU)).toBe(theirs);
});
